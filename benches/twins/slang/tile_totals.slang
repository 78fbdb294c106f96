import workgroup;

[vk::binding(0)] StructuredBuffer<float4> values;
[vk::binding(1)] RWStructuredBuffer<float> totals;

[shader("compute"), numthreads(THREADS, 1, 1)]
void main(uint group: SV_GroupID) {
    let tile = WorkgroupCount().x - 1 - group;
    var own = float4(0.0);
    for (uint row = 0; row < 4; row++) {
        let index = (tile * 4 + row) * THREADS + member();
        own += index < uint(values.getCount()) ? values[index] : float4(0.0);
    }
    let total = total_of(own.x + own.y + own.z + own.w);
    if (member() == 0) totals[tile] = total;
}
