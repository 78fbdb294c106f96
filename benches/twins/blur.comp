#version 460
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Push { uvec2 size; };
layout(binding = 0) readonly buffer Picture { vec4 picture[]; };
layout(binding = 1) buffer Blurred { vec4 blurred[]; };
const uint SIDE = 16;
const uint WIDE = 24;
const float WEIGHTS[9] = {0.028, 0.066, 0.124, 0.18, 0.204, 0.18, 0.124, 0.066, 0.028};
shared vec4 tile[WIDE][WIDE];
shared vec4 rows[WIDE][SIDE];

void main() {
    uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
    uvec2 corner = gl_WorkGroupID.xy * SIDE;
    for (uint index = y * SIDE + x; index < WIDE * WIDE; index += SIDE * SIDE) {
        uint column = index % WIDE, row = index / WIDE;
        uvec2 inside = uvec2(clamp(ivec2(corner) + ivec2(column, row) - 4, ivec2(0), ivec2(size) - 1));
        tile[row][column] = picture[inside.y * size.x + inside.x];
    }
    barrier();
    for (uint row = y; row < WIDE; row += SIDE) {
        vec4 sum = vec4(0.0);
        for (uint tap = 0; tap < 9; tap++) sum += tile[row][x + tap] * WEIGHTS[tap];
        rows[row][x] = sum;
    }
    barrier();
    uvec2 pixel = corner + uvec2(x, y);
    if (all(lessThan(pixel, size))) {
        vec4 sum = vec4(0.0);
        for (uint tap = 0; tap < 9; tap++) sum += rows[y + tap][x] * WEIGHTS[tap];
        blurred[pixel.y * size.x + pixel.x] = sum;
    }
}
