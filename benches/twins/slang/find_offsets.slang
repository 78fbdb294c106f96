import workgroup;

[vk::binding(0)] RWStructuredBuffer<uint4> counts;

[shader("compute"), numthreads(THREADS, 1, 1)]
void main() {
    uint count = uint(counts.getCount()) / THREADS, first = member() * count;
    uint4 own = 0, total;
    for (uint k = 0; k < count; k++) own += counts[first + k];
    let before = scan(own, total);
    var offset = before.x + before.y + before.z + before.w;
    for (uint k = 0; k < count; k++) {
        let four = counts[first + k];
        counts[first + k] = offset + uint4(0, four.x, four.x + four.y, four.x + four.y + four.z);
        offset += four.x + four.y + four.z + four.w;
    }
}
