// The methods of `vector` that need no matrix. The y axis points up, and a yaw of 0 looks along z.
#include <cmath>
#include <string>

#include "enforce/vm/library/formula.hpp"

namespace stockade::enforce {
namespace {

float turn_in_degrees(float y, float x) { return wrap_into(std::atan2(y, x) * degrees_in_a_radian, 0.0F, 360.0F); }

Vector angles_of(const Vector& way) {
    return {turn_in_degrees(way[0], way[2]), turn_in_degrees(way[1], std::hypot(way[0], way[2])), 0};
}

Vector way_of(const Vector& angles) {
    const float yaw = angles[0] / degrees_in_a_radian;
    const float pitch = angles[1] / degrees_in_a_radian;
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

}  // namespace

void bind_vectors(Machine& machine) {
    const auto method = [&](const char* name, auto formula) {
        bind_pure(machine, std::string("vector.") + name,
                  [=](Call& call) { return Value::of(formula(call.self().vector())); });
    };
    method("Length", length_of);
    method("LengthSq", [](Vector way) { return dot(way, way); });
    method("Normalized", unit_along);
    method("VectorToAngles", angles_of);
    method("AnglesToVector", way_of);
    // These two are for the screen, and so turn in the plane of x and y.
    method("VectorToYaw", [](Vector way) { return turn_in_degrees(way[1], way[0]); });
    bind_formula(
        machine, "vector.YawToVector", +[](float degrees) {
            return Vector{std::cos(degrees / degrees_in_a_radian), std::sin(degrees / degrees_in_a_radian), 0};
        });
    bind_formula(machine, "Vector", +[](float x, float y, float z) { return Vector{x, y, z}; });
    bind_formula(machine, "vector.Distance", +[](Vector from, Vector to) { return length_of(to - from); });
    bind_formula(machine, "vector.DistanceSq", +[](Vector from, Vector to) { return dot(to - from, to - from); });
    bind_formula(
        machine, "vector.Lerp", +[](Vector from, Vector to, float share) { return from + (to - from) * share; });
    bind_mutator(machine, "vector.Normalize", [](Call& call) {
        const Vector way = call.self().vector();
        call.self() = Value::of(unit_along(way));
        return Value::of(length_of(way));
    });
}

}  // namespace stockade::enforce
