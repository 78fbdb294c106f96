#version 460
struct Light { vec4 position; vec4 color; };
struct Surface { vec3 point; vec3 normal; float roughness; float metalness; };
layout(push_constant) uniform Push { vec2 size; };
layout(binding = 0) readonly buffer Lights { Light lights[]; };
layout(location = 0) out vec4 color;
const float PI = 3.14159265;
const vec3 EYE = vec3(0.5, 0.5, 1.5);
const vec3 ALBEDO = vec3(0.9, 0.45, 0.2);

float square(float x) { return x * x; }

vec3 reflected(Surface surface, Light light, vec3 view) {
    vec3 offset = light.position.xyz - surface.point;
    vec3 incoming = normalize(offset), halfway = normalize(incoming + view);
    float lit = max(dot(surface.normal, incoming), 0.0);
    float seen = max(dot(surface.normal, view), 0.0);
    float aligned = max(dot(surface.normal, halfway), 0.0);

    float spread = square(square(surface.roughness));
    float distribution = spread / (PI * square(aligned * aligned * (spread - 1.0) + 1.0));
    float k = square(surface.roughness + 1.0) / 8.0;
    float visibility = 0.25 / ((lit * (1.0 - k) + k) * (seen * (1.0 - k) + k));
    vec3 head_on = mix(vec3(0.04), ALBEDO, surface.metalness);
    float grazing = max(1.0 - dot(halfway, view), 0.0);
    vec3 fresnel = head_on + (1.0 - head_on) * (square(square(grazing)) * grazing);
    vec3 diffuse = (1.0 - fresnel) * (1.0 - surface.metalness) * ALBEDO / PI;
    vec3 specular = fresnel * (distribution * visibility);
    return (diffuse + specular) * light.color.xyz * (lit / dot(offset, offset));
}

void main() {
    vec2 place = gl_FragCoord.xy / size;
    vec3 normal = normalize(vec3(fract(place * 8.0) - 0.5, 0.6));
    Surface surface = Surface(vec3(place, 0.0), normal, 0.2 + 0.7 * place.x, place.y);
    vec3 view = normalize(EYE - surface.point), radiance = vec3(0.0);
    for (int light = 0; light < lights.length(); light++) radiance += reflected(surface, lights[light], view);
    color = vec4(pow(radiance / (radiance + 1.0), vec3(1.0 / 2.2)), 1.0);
}
