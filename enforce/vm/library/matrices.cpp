// Matrices and quaternions. A matrix's rows are its axes, right, up and forward, and then its origin.
#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "enforce/vm/library/formula.hpp"

namespace stockade::enforce {
namespace {

using Matrix = std::array<Vector, 4>;
using Quaternion = std::array<float, 4>;  ///< x, y, z and w

constexpr std::size_t origin_row = 3;

Matrix matrix_in(Call& call, std::size_t argument, std::size_t rows = 3) {
    const std::span<const Value> items = read_items(call, argument);
    Matrix matrix{};
    for (std::size_t row = 0; row < std::min(rows, items.size()); ++row) matrix[row] = items[row].vector();
    return matrix;
}

Quaternion quaternion_in(Call& call, std::size_t argument) {
    const std::span<const Value> items = read_items(call, argument);
    Quaternion quaternion{};
    for (std::size_t at = 0; at < std::min(quaternion.size(), items.size()); ++at) quaternion[at] = items[at].real();
    return quaternion;
}

/// Writes the first `count` rows of a matrix, or parts of a quaternion.
template <class Parts>
Value give_parts(Call& call, std::size_t argument, const Parts& parts, std::size_t count) {
    const std::span<Value> items = items_of(call, argument);
    for (std::size_t at = 0; at < std::min(count, items.size()); ++at) items[at] = Value::of(parts[at]);
    return {};
}

Vector turned_by(const Matrix& matrix, const Vector& way) {
    return matrix[0] * way[0] + matrix[1] * way[1] + matrix[2] * way[2];
}

Vector turned_back_by(const Matrix& matrix, const Vector& way) {
    return {dot(matrix[0], way), dot(matrix[1], way), dot(matrix[2], way)};
}

Vector moved_by(const Matrix& matrix, const Vector& point) { return turned_by(matrix, point) + matrix[origin_row]; }

Vector moved_back_by(const Matrix& matrix, const Vector& point) {
    return turned_back_by(matrix, point - matrix[origin_row]);
}

Matrix product_of(const Matrix& outer, const Matrix& inner) {
    return {turned_by(outer, inner[0]), turned_by(outer, inner[1]), turned_by(outer, inner[2]),
            moved_by(outer, inner[origin_row])};
}

Matrix inverse_product_of(const Matrix& outer, const Matrix& inner) {
    return {turned_back_by(outer, inner[0]), turned_back_by(outer, inner[1]), turned_back_by(outer, inner[2]),
            moved_back_by(outer, inner[origin_row])};
}

/// A matrix that has no inverse stays as it is.
Matrix inverse_of(const Matrix& matrix) {
    const Matrix cofactors = {cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])};
    const float determinant = dot(matrix[0], cofactors[0]);
    if (determinant == 0) return matrix;
    Matrix inverse{};
    for (std::size_t row = 0; row < 3; ++row)
        inverse[row] = Vector{cofactors[0][row], cofactors[1][row], cofactors[2][row]} * (1 / determinant);
    inverse[origin_row] = turned_by(inverse, Vector{} - matrix[origin_row]);
    return inverse;
}

Matrix looking_along(const Vector& way, const Vector& up, const Vector& origin = {}) {
    const Vector forward = unit_along(way);
    const Vector right = unit_along(cross(up, forward));
    return {right, cross(forward, right), forward, origin};
}

Matrix rotation_by(const Vector& angles) {
    const auto [yaw, pitch, roll] = angles * (1 / degrees_in_a_radian);
    const Vector forward = {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    const Vector right = {std::cos(yaw), 0, -std::sin(yaw)};
    const Vector up = cross(forward, right);
    return {right * std::cos(roll) - up * std::sin(roll), up * std::cos(roll) + right * std::sin(roll), forward};
}

Vector angles_of_rotation(const Matrix& matrix) {
    const auto [x, y, z] = matrix[2];
    return Vector{std::atan2(x, z), std::atan2(y, std::hypot(x, z)), std::atan2(0 - matrix[0][1], matrix[1][1])} *
           degrees_in_a_radian;
}

// The game's documentation orders the angles otherwise than its scripts do. The two agree on a plain yaw.
void taint_if_tilted(Call& call, const Vector& angles) {
    if (angles[1] == 0 && angles[2] == 0) return;
    Value guess = call.machine.guess(call.function);
    call.depend_on(guess);
}

Value give_rotation(Call& call, const Vector& angles, std::size_t argument) {
    taint_if_tilted(call, angles);
    return give_parts(call, argument, rotation_by(angles), 3);
}

Value give_angles(Call& call, const Matrix& matrix) {
    const Vector angles = angles_of_rotation(matrix);
    taint_if_tilted(call, angles);
    return Value::of(angles);
}

// Each row below is the quaternion times four times one of its parts. The largest loses the least precision.
Quaternion quaternion_of(const Matrix& m) {
    const std::array<Quaternion, 4> multiples = {{
        {1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[1][2] - m[2][1]},
        {m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[2][0] - m[0][2]},
        {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[0][1] - m[1][0]},
        {m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0], 1 + m[0][0] + m[1][1] + m[2][2]},
    }};
    std::size_t best = 3;
    for (std::size_t at = 0; at < 3; ++at) best = multiples[at][at] > multiples[best][best] ? at : best;
    Quaternion quaternion = multiples[best];
    for (float& part : quaternion) part /= 2 * std::sqrt(multiples[best][best]);
    return quaternion;
}

Matrix matrix_of(const Quaternion& quaternion) {
    const auto [x, y, z, w] = quaternion;
    return {{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
             {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
             {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}};
}

void bind_rows(Machine& machine, std::size_t rows) {
    const std::string size = std::to_string(rows);
    const auto transform = [&](const std::string& name, Vector (*formula)(const Matrix&, const Vector&)) {
        bind_pure(machine, name + size,
                  [=](Call& call) { return Value::of(formula(matrix_in(call, 0, rows), call.self().vector())); });
    };
    transform("vector.Multiply", moved_by);
    transform("vector.InvMultiply", moved_back_by);
    const auto combine = [&](const std::string& name, Matrix (*formula)(const Matrix&, const Matrix&)) {
        bind_pure(machine, name + size, [=](Call& call) {
            return give_parts(call, 2, formula(matrix_in(call, 0, rows), matrix_in(call, 1, rows)), rows);
        });
    };
    combine("Math3D.MatrixMultiply", product_of);
    combine("Math3D.MatrixInvMultiply", inverse_product_of);
    const auto change = [&](const std::string& name, Matrix (*formula)(const Matrix&)) {
        const auto native = [=](Call& call) { return give_parts(call, 0, formula(matrix_in(call, 0, rows)), rows); };
        machine.bind(name + size, native, Effect::containers);
    };
    change("Math3D.MatrixInverse", inverse_of);
    change("Math3D.MatrixOrthogonalize", [](const Matrix& m) { return looking_along(m[2], m[1], m[origin_row]); });
}

}  // namespace

// QuatMultiply stays a guess, since its one documented example is no product of quaternions.
void bind_matrices(Machine& machine) {
    bind_rows(machine, 3);
    bind_rows(machine, 4);
    bind_pure(machine, "vector.RotationMatrixFromAngles",
              [](Call& call) { return give_rotation(call, call.self().vector(), 0); });
    bind_pure(machine, "Math3D.YawPitchRollMatrix",
              [](Call& call) { return give_rotation(call, call[0].vector(), 1); });
    bind_pure(machine, "Math3D.DirectionAndUpMatrix",
              [](Call& call) { return give_parts(call, 2, looking_along(call[0].vector(), call[1].vector()), 4); });
    bind_pure(machine, "Math3D.MatrixToAngles", [](Call& call) { return give_angles(call, matrix_in(call, 0)); });
    bind_pure(machine, "Math3D.QuatToAngles",
              [](Call& call) { return give_angles(call, matrix_of(quaternion_in(call, 0))); });
    bind_pure(machine, "Math3D.MatrixToQuat",
              [](Call& call) { return give_parts(call, 1, quaternion_of(matrix_in(call, 0)), 4); });
    bind_pure(machine, "Math3D.QuatToMatrix",
              [](Call& call) { return give_parts(call, 1, matrix_of(quaternion_in(call, 0)), 3); });
    bind_pure(machine, "Math3D.QuatLerp", [](Call& call) {
        Quaternion between = quaternion_in(call, 1);
        const Quaternion to = quaternion_in(call, 2);
        for (std::size_t at = 0; at < to.size(); ++at) between[at] += (to[at] - between[at]) * call[3].real();
        return give_parts(call, 0, between, 4);
    });
}

}  // namespace stockade::enforce
