// The class Math.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include "enforce/vm/library/formula.hpp"

namespace stockade::enforce {
namespace {

std::int32_t wrapped_integer(std::int64_t number) { return static_cast<std::int32_t>(number); }

std::int32_t wrap_whole(std::int32_t number, std::int32_t low, std::int32_t high) {
    return static_cast<std::int32_t>(wrap_into<double>(number, low, high));
}

float wrap_inclusive(float number, float low, float high) {
    return number >= low && number <= high ? number : wrap_into(number, low, high);
}

std::int32_t nth_set_bit(std::int32_t number, std::int32_t nth) {
    auto bits = static_cast<std::uint32_t>(number);
    for (std::int32_t skipped = 0; skipped < nth && bits != 0; ++skipped) bits &= bits - 1;
    return bits == 0 || nth < 0 ? -1 : std::countr_zero(bits);
}

// A critically damped spring, with the usual cubic in place of its exponential.
Value smooth_towards(Call& call) {
    const std::span<Value> memory = read_items(call, 2);
    const float velocity = memory.empty() ? 0 : memory[0].real();
    const float duration = call[3].real();
    const float elapsed = call[5].real();
    if (duration <= 0) return call[1];
    const float stiffness = 2 / duration;
    const float x = stiffness * elapsed;
    const float decay = 1 / (1 + x + 0.48F * x * x + 0.235F * x * x * x);
    const float gap_max = std::abs(call[4].real()) * duration;
    const float gap = std::min(std::max(call[0].real() - call[1].real(), -gap_max), gap_max);
    const float push = (velocity + stiffness * gap) * elapsed;
    if (!memory.empty()) memory[0] = Value::of((velocity - stiffness * push) * decay);
    return Value::of(call[0].real() - gap + (gap + push) * decay);
}

}  // namespace

void bind_mathematics(Machine& machine) {
    const auto bind = [&](const char* name, auto formula) {
        bind_formula(machine, std::string("Math.") + name, +formula);
    };
    using Int = std::int32_t;
    bind("AbsInt", [](Int x) { return wrapped_integer(std::abs(std::int64_t{x})); });
    bind("SignInt", [](Int x) { return std::clamp(x, -1, 1); });
    bind("SqrInt", [](Int x) { return wrapped_integer(std::int64_t{x} * x); });
    bind("IsInRangeInt", [](Int x, Int low, Int high) { return x >= low && x <= high; });
    bind("WrapInt", wrap_whole);
    bind("WrapInt0X", [](Int x, Int high) { return wrap_whole(x, 0, high); });
    bind("GetNumberOfSetBits", [](Int x) { return std::popcount(static_cast<std::uint32_t>(x)); });
    bind("GetNthBitSet", nth_set_bit);

    bind("AbsFloat", [](float x) { return std::abs(x); });
    bind("SignFloat", [](float x) { return x == 0 ? 0 : std::copysign(1.0F, x); });
    bind("SqrFloat", [](float x) { return x * x; });
    bind("Sqrt", [](float x) { return std::sqrt(x); });
    bind("Log2", [](float x) { return std::log2(x); });
    bind("Sin", [](float x) { return std::sin(x); });
    bind("Cos", [](float x) { return std::cos(x); });
    bind("Tan", [](float x) { return std::tan(x); });
    bind("Asin", [](float x) { return std::asin(x); });
    bind("Acos", [](float x) { return std::acos(x); });
    bind("Atan", [](float x) { return std::atan(x); });
    bind("Round", [](float x) { return std::round(x); });
    bind("Floor", [](float x) { return std::floor(x); });
    bind("Ceil", [](float x) { return std::ceil(x); });
    bind("Atan2", [](float y, float x) { return std::atan2(y, x); });
    bind("Pow", [](float x, float power) { return std::pow(x, power); });
    bind("ModFloat", [](float x, float y) { return std::fmod(x, y); });
    bind("RemainderFloat", [](float x, float y) { return std::remainder(x, y); });
    bind("Min", [](float x, float y) { return std::min(x, y); });
    bind("Max", [](float x, float y) { return std::max(x, y); });
    bind("Clamp", [](float x, float low, float high) { return std::min(std::max(x, low), high); });
    bind("IsInRange", [](float x, float low, float high) { return x >= low && x <= high; });
    bind("Lerp", [](float from, float to, float share) { return from + (to - from) * share; });
    bind("InverseLerp", [](float from, float to, float x) { return from == to ? 0 : (x - from) / (to - from); });
    bind("NormalizeAngle", [](float degrees) { return wrap_into(degrees, 0.0F, 360.0F); });
    bind("DiffAngle", [](float one, float other) { return wrap_inclusive(one - other, -180, 180); });
    bind("WrapFloat", [](float x, float low, float high) { return wrap_into(x, low, high); });
    bind("WrapFloat0X", [](float x, float high) { return wrap_into(x, 0.0F, high); });
    bind("WrapFloatInclusive", wrap_inclusive);
    bind("WrapFloat0XInclusive", [](float x, float high) { return wrap_inclusive(x, 0, high); });
    bind("AreaOfRightTriangle", [](float leg, float angle) { return leg * leg * std::tan(angle) / 2; });
    bind("HypotenuseOfRightTriangle", [](float leg, float angle) { return leg / std::cos(angle); });
    bind_pure(machine, "Math.SmoothCD", smooth_towards);
}

}  // namespace stockade::enforce
