[vk::binding(0)] StructuredBuffer<float4> bodies;
[vk::binding(1)] RWStructuredBuffer<float4> accelerations;

groupshared float4 tile[256];

float3 pull(float4 body, float3 position) {
    let offset = body.xyz - position;
    let nearness = rsqrt(dot(offset, offset) + 0.01);
    return offset * (body.w * nearness * nearness * nearness);
}

[shader("compute"), numthreads(256, 1, 1)]
void main(uint own: SV_DispatchThreadID, uint index: SV_GroupIndex) {
    let chunks = uint(bodies.getCount()) / 256;
    let position = bodies[own].xyz;
    var acceleration = float3(0.0);
    for (uint chunk = 0; chunk < chunks; chunk++) {
        tile[index] = bodies[chunk * 256 + index];
        GroupMemoryBarrierWithGroupSync();
        for (uint body = 0; body < 256; body++) acceleration += pull(tile[body], position);
        GroupMemoryBarrierWithGroupSync();
    }
    accelerations[own] = float4(acceleration, 0.0);
}
