[vk::binding(0)] StructuredBuffer<float4> x;
[vk::binding(1)] RWStructuredBuffer<float4> y;

[shader("compute"), numthreads(256, 1, 1)]
void main(uint index: SV_DispatchThreadID, uniform float a) {
    if (index < uint(y.getCount())) y[index] += a * x[index];
}
