static const float PI = float.getPi();
static const float3 EYE = float3(0.5, 0.5, 1.5);
static const float3 ALBEDO = float3(0.9, 0.45, 0.2);

struct Light {
    float4 position;
    float4 color;
}

[vk::binding(0)] StructuredBuffer<Light> lights;

float square(float x) { return x * x; }

struct Surface {
    float3 point;
    float3 normal;
    float roughness;
    float metalness;

    float3 reflected(Light light, float3 view) {
        let offset = light.position.xyz - point;
        float3 incoming = normalize(offset), halfway = normalize(incoming + view);
        let lit = max(dot(normal, incoming), 0.0);
        let seen = max(dot(normal, view), 0.0);
        let aligned = max(dot(normal, halfway), 0.0);

        let spread = square(square(roughness));
        let distribution = spread / (PI * square(aligned * aligned * (spread - 1.0) + 1.0));
        let k = square(roughness + 1.0) / 8.0;
        let visibility = 0.25 / ((lit * (1.0 - k) + k) * (seen * (1.0 - k) + k));
        let head_on = lerp(float3(0.04), ALBEDO, metalness);
        let grazing = max(1.0 - dot(halfway, view), 0.0);
        let fresnel = head_on + (1.0 - head_on) * (square(square(grazing)) * grazing);
        let diffuse = (1.0 - fresnel) * (1.0 - metalness) * ALBEDO / PI;
        let specular = fresnel * (distribution * visibility);
        return (diffuse + specular) * light.color.xyz * (lit / dot(offset, offset));
    }
}

[shader("fragment")]
float4 main(float4 position: SV_Position, uniform float2 size) : SV_Target {
    let place = position.xy / size;
    let normal = normalize(float3(frac(place * 8.0) - 0.5, 0.6));
    let surface = Surface(float3(place, 0.0), normal, 0.2 + 0.7 * place.x, place.y);
    let view = normalize(EYE - surface.point);
    var radiance = float3(0.0);
    for (int light = 0; light < lights.getCount(); light++) radiance += surface.reflected(lights[light], view);
    return float4(pow(radiance / (radiance + 1.0), 1.0 / 2.2), 1.0);
}
