// Binds a plain function of numbers and vectors as a native, and the algebra that such functions are written in.
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <type_traits>
#include <utility>

#include "enforce/vm/library.hpp"

namespace stockade::enforce {

constexpr float degrees_in_a_radian = 180 / std::numbers::pi_v<float>;

inline Vector operator+(const Vector& a, const Vector& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vector operator-(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Vector operator*(const Vector& a, float scale) { return {a[0] * scale, a[1] * scale, a[2] * scale}; }
inline float dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Vector cross(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline float length_of(const Vector& a) { return std::sqrt(dot(a, a)); }
/// A vector of no length stays as it is.
inline Vector unit_along(const Vector& a) {
    const float length = length_of(a);
    return length == 0 ? a : Vector{a[0] / length, a[1] / length, a[2] / length};
}
/// Into [low, high), as an angle wraps. An empty range gives `low`.
template <class Real>
Real wrap_into(Real number, Real low, Real high) {
    if (high <= low) return low;
    const Real rest = std::fmod(number - low, high - low);
    const Real wrapped = low + (rest < 0 ? rest + (high - low) : rest);
    return wrapped < high ? wrapped : low;
}

template <class Wanted>
Wanted argument_as(const Value& value) {
    if constexpr (std::is_same_v<Wanted, Vector>) {
        return value.vector();
    } else if constexpr (std::is_same_v<Wanted, float>) {
        return value.real();
    } else {
        return value.integer();
    }
}

/// `formula` takes the native's arguments in order, each as a float, an integer or a Vector.
template <class Result, class... Arguments>
void bind_formula(Machine& machine, std::string name, Result (*formula)(Arguments...)) {
    bind_pure(machine, std::move(name), [formula](Call& call) {
        return [&]<std::size_t... at>(std::index_sequence<at...>) {
            return Value::of(formula(argument_as<std::decay_t<Arguments>>(call[at])...));
        }(std::index_sequence_for<Arguments...>());
    });
}

}  // namespace stockade::enforce
