#version 460
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Push { uint size; };
layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) buffer Product { float product[]; };

void main() {
    uint row = gl_GlobalInvocationID.y, column = gl_GlobalInvocationID.x;
    if (row < size && column < size) {
        float sum = 0.0;
        for (uint k = 0; k < size; k++) {
            sum += a[row * size + k] * b[k * size + column];
        }
        product[row * size + column] = sum;
    }
}
