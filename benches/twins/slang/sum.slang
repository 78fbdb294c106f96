import workgroup;

[vk::binding(0)] StructuredBuffer<float4> values;
[vk::binding(1)] RWStructuredBuffer<float> shares;

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint group: SV_GroupID) {
    var own = float4(0.0);
    uint count = values.getCount(), stride = WorkgroupCount().x * THREADS;
    for (uint index = group * THREADS + member(); index < count; index += stride) own += values[index];
    let total = total_of(own.x + own.y + own.z + own.w);
    if (member() == 0) shares[group] = total;
}
