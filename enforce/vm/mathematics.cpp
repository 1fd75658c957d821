#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

constexpr float degrees_in_a_radian = 180 / std::numbers::pi_v<float>;

float square_of(const Vector& vector) { return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]; }

float square_of_distance(Call& call) {
    const Vector from = call[0].vector();
    const Vector to = call[1].vector();
    return square_of({to[0] - from[0], to[1] - from[1], to[2] - from[2]});
}

Value unit_along(const Value& value) {
    const Vector vector = value.vector();
    const float length = std::sqrt(square_of(vector));
    return length == 0 ? value : Value::of(Vector{vector[0] / length, vector[1] / length, vector[2] / length});
}

void bind_vectors(Machine& machine) {
    bind_pure(machine, "Vector",
              [](Call& call) { return Value::of(Vector{call[0].real(), call[1].real(), call[2].real()}); });
    bind_pure(machine, "vector.Length",
              [](Call& call) { return Value::of(std::sqrt(square_of(call.self().vector()))); });
    bind_pure(machine, "vector.LengthSq", [](Call& call) { return Value::of(square_of(call.self().vector())); });
    bind_pure(machine, "vector.Distance", [](Call& call) { return Value::of(std::sqrt(square_of_distance(call))); });
    bind_pure(machine, "vector.DistanceSq", [](Call& call) { return Value::of(square_of_distance(call)); });
    bind_pure(machine, "vector.Normalized", [](Call& call) { return unit_along(call.self()); });
    bind_mutator(machine, "vector.Normalize", [](Call& call) {
        const float length = std::sqrt(square_of(call.self().vector()));
        call.self() = unit_along(call.self());
        return Value::of(length);
    });
    bind_pure(machine, "vector.VectorToAngles", [](Call& call) {
        const auto [x, y, z] = call.self().vector();
        const auto turned = [](float radians) { return std::fmod(radians * degrees_in_a_radian + 360, 360.0F); };
        return Value::of(Vector{turned(std::atan2(x, z)), turned(std::atan2(y, std::hypot(x, z))), 0});
    });
    bind_pure(machine, "vector.AnglesToVector", [](Call& call) {
        const float yaw = call.self().vector()[0] / degrees_in_a_radian;
        const float pitch = call.self().vector()[1] / degrees_in_a_radian;
        return Value::of(Vector{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)});
    });
}

}  // namespace

void bind_mathematics(Machine& machine) {
    bind_vectors(machine);
    const auto bind = [&](const char* name, float (*function)(float, float, float)) {
        bind_pure(machine, std::string("Math.") + name,
                  [=](Call& call) { return Value::of(function(call[0].real(), call[1].real(), call[2].real())); });
    };
    bind("AbsFloat", [](float x, float, float) { return std::abs(x); });
    bind("SignFloat", [](float x, float, float) { return x == 0 ? 0 : std::copysign(1.0F, x); });
    bind("SignInt", [](float x, float, float) { return x == 0 ? 0 : std::copysign(1.0F, x); });
    bind("SqrFloat", [](float x, float, float) { return x * x; });
    bind("Sqrt", [](float x, float, float) { return std::sqrt(x); });
    bind("Log2", [](float x, float, float) { return std::log2(x); });
    bind("Sin", [](float x, float, float) { return std::sin(x); });
    bind("Cos", [](float x, float, float) { return std::cos(x); });
    bind("Tan", [](float x, float, float) { return std::tan(x); });
    bind("Asin", [](float x, float, float) { return std::asin(x); });
    bind("Acos", [](float x, float, float) { return std::acos(x); });
    bind("Atan", [](float x, float, float) { return std::atan(x); });
    bind("Round", [](float x, float, float) { return std::round(x); });
    bind("Floor", [](float x, float, float) { return std::floor(x); });
    bind("Ceil", [](float x, float, float) { return std::ceil(x); });
    bind("Atan2", [](float y, float x, float) { return std::atan2(y, x); });
    bind("Pow", [](float x, float power, float) { return std::pow(x, power); });
    bind("ModFloat", [](float x, float y, float) { return std::fmod(x, y); });
    bind("Min", [](float x, float y, float) { return std::min(x, y); });
    bind("Max", [](float x, float y, float) { return std::max(x, y); });
    bind("Clamp", [](float x, float low, float high) { return std::min(std::max(x, low), high); });
    bind("IsInRange", [](float x, float low, float high) { return x >= low && x <= high ? 1.0F : 0.0F; });
    bind("Lerp", [](float from, float to, float share) { return from + (to - from) * share; });
    bind("InverseLerp", [](float from, float to, float x) { return from == to ? 0 : (x - from) / (to - from); });
    bind_pure(machine, "Math.AbsInt", [](Call& call) {
        return Value::of(static_cast<std::int32_t>(std::abs(std::int64_t{call[0].integer()})));
    });
    bind_pure(machine, "Math.SqrInt", [](Call& call) {
        return Value::of(static_cast<std::int32_t>(std::int64_t{call[0].integer()} * call[0].integer()));
    });
    bind_pure(machine, "Math.IsInRangeInt", [](Call& call) {
        return Value::of(call[0].integer() >= call[1].integer() && call[0].integer() <= call[2].integer());
    });
    bind_pure(machine, "Math.GetNumberOfSetBits", [](Call& call) { return Value::of(std::popcount(call[0].first)); });
}

}  // namespace stockade::enforce
