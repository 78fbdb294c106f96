// The ray of the ray marcher and of the path tracer.
module ray;

public struct Ray {
    public float3 origin;
    public float3 direction;

    public float3 at(float along) { return origin + direction * along; }
}
