// Whether shapes meet. Flat shapes lie on the ground, in the plane of x and z, and a ray is the segment between two
// points. Natives whose documentation leaves their results open, such as Curve and ConePoints, stay guesses.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "enforce/vm/library/formula.hpp"

namespace stockade::enforce {
namespace {

/// The stretch of a ray that is inside a shape, in shares of its length.
struct Stretch {
    float enters = 0;
    float leaves = 1;

    void keep_between(float one, float other) {
        enters = std::max(enters, std::min(one, other));
        leaves = std::min(leaves, std::max(one, other));
    }
    void keep_in_slab(float start, float end, float low, float high) {
        if (start != end) return keep_between((low - start) / (end - start), (high - start) / (end - start));
        if (start < low || start > high) leaves = -1;
    }
    /// The ball is at the origin.
    void keep_in_ball(const Vector& start, const Vector& end, float radius) {
        const Vector way = end - start;
        const float outside = dot(start, start) - radius * radius;
        const float discriminant = dot(start, way) * dot(start, way) - dot(way, way) * outside;
        if (dot(way, way) == 0 ? outside > 0 : discriminant < 0) leaves = -1;
        if (dot(way, way) == 0 || discriminant < 0) return;
        const float half = std::sqrt(discriminant);
        keep_between((-dot(start, way) - half) / dot(way, way), (-dot(start, way) + half) / dot(way, way));
    }
    float first_share() const { return enters <= leaves ? enters : -1; }
};

Vector on_the_ground(const Vector& point) { return {point[0], 0, point[2]}; }

float ray_meets_ball(Vector start, Vector end, Vector centre, float radius) {
    Stretch inside;
    inside.keep_in_ball(start - centre, end - centre, radius);
    return inside.first_share();
}

float ray_meets_box(Vector start, Vector end, Vector low, Vector high) {
    Stretch inside;
    for (std::size_t axis = 0; axis < 3; ++axis) inside.keep_in_slab(start[axis], end[axis], low[axis], high[axis]);
    return inside.first_share();
}

bool ray_meets_cylinder(Vector start, Vector end, Vector centre, float radius, float height) {
    Stretch inside;
    inside.keep_in_ball(on_the_ground(start - centre), on_the_ground(end - centre), radius);
    inside.keep_in_slab(start[1], end[1], centre[1] - height / 2, centre[1] + height / 2);
    return inside.first_share() >= 0;
}

Value ray_meets_plane(Call& call) {
    enum Side : std::int32_t { behind = 1, in_front = 2, across = 3 };
    const Vector start = call[0].vector();
    const Vector end = call[1].vector();
    const float from = dot(start, call[2].vector()) - call[3].real();
    const float to = dot(end, call[2].vector()) - call[3].real();
    if ((from < 0) == (to < 0)) return Value::of(from < 0 ? behind : in_front);
    call[4] = Value::of(start + (end - start) * (from / (from - to)));
    return Value::of(across);
}

bool ball_meets_box(Vector centre, float radius, Vector low, Vector high) {
    Vector nearest{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        nearest[axis] = std::min(std::max(centre[axis], low[axis]), high[axis]);
    return length_of(nearest - centre) <= radius;
}

bool boxes_meet(Vector low, Vector high, Vector other_low, Vector other_high) {
    const auto overlap = [&](std::size_t axis) {
        return low[axis] <= other_high[axis] && other_low[axis] <= high[axis];
    };
    return overlap(0) && overlap(1) && overlap(2);
}

/// From the surface of an endless cone to a point, which is negative inside. `angle` is between its axis and its side.
float distance_from_cone(const Vector& from_tip, const Vector& axis, float angle) {
    const float off_axis = std::atan2(length_of(cross(from_tip, axis)), dot(from_tip, axis));
    return length_of(from_tip) * std::sin(std::min(off_axis - angle, 90 / degrees_in_a_radian));
}

Vector nearest_on_segment(Vector start, Vector end, Vector point) {
    const Vector way = end - start;
    const float share = dot(way, way) == 0 ? 0 : dot(point - start, way) / dot(way, way);
    return start + way * std::min(std::max(share, 0.0F), 1.0F);
}

/// By the number of sides that a line from the point crosses.
bool is_in_polygon(std::span<const Vector> corners, const Vector& point) {
    bool is_inside = false;
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vector& one = corners[at];
        const Vector& other = corners[(at + 1) % corners.size()];
        if ((one[2] > point[2]) == (other[2] > point[2])) continue;
        const float crossing = one[0] + (other[0] - one[0]) * (point[2] - one[2]) / (other[2] - one[2]);
        if (point[0] < crossing) is_inside = !is_inside;
    }
    return is_inside;
}

std::int32_t winding_of(Vector a, Vector b, Vector c) {
    enum Winding : std::int32_t { counter_clockwise, clockwise, invalid };
    const float turn = cross(b - a, c - a)[1];
    if (turn == 0) return invalid;
    return turn < 0 ? counter_clockwise : clockwise;
}

void bind_flat_shapes(Machine& machine) {
    bind_formula(
        machine, "Math.IsPointInCircle",
        +[](Vector centre, float radius, Vector point) { return length_of(on_the_ground(point - centre)) <= radius; });
    bind_formula(
        machine, "Math.IsPointInRectangle", +[](Vector low, Vector high, Vector point) {
            return boxes_meet(on_the_ground(low), on_the_ground(high), on_the_ground(point), on_the_ground(point));
        });
    bind_formula(machine, "Math2D.TriangleWindingXZ", winding_of);
    bind_formula(
        machine, "Math2D.IsPointInTriangleXZ",
        +[](Vector a, Vector b, Vector c, Vector point) { return is_in_polygon(std::array{a, b, c}, point); });
    bind_pure(machine, "Math2D.IsPointInPolygonXZ", [](Call& call) {
        const std::span<const Value> items = read_items(call, 0);
        std::vector<Vector> corners(items.size());
        std::ranges::transform(items, corners.begin(), &Value::vector);
        return Value::of(is_in_polygon(corners, call[1].vector()));
    });
    bind_pure(machine, "Math2D.IsPointInPolygon", [](Call& call) {
        const std::span<const Value> items = read_items(call, 0);
        std::vector<Vector> corners(items.size() / 2);
        for (std::size_t at = 0; at < corners.size(); ++at)
            corners[at] = {items[2 * at].real(), 0, items[2 * at + 1].real()};
        return Value::of(is_in_polygon(corners, {call[1].real(), 0, call[2].real()}));
    });
}

}  // namespace

void bind_geometry(Machine& machine) {
    bind_flat_shapes(machine);
    bind_formula(machine, "Math3D.IntersectRaySphere", ray_meets_ball);
    bind_formula(machine, "Math3D.IntersectRayBox", ray_meets_box);
    bind_formula(machine, "Math3D.IntersectRayCylinder", ray_meets_cylinder);
    bind_pure(machine, "Math3D.IntersectRayPlane", ray_meets_plane);
    bind_formula(machine, "Math3D.IntersectSphereBox", ball_meets_box);
    bind_formula(machine, "Math3D.CheckBoundBox", boxes_meet);
    bind_formula(machine, "Math3D.NearestPoint", nearest_on_segment);
    bind_formula(
        machine, "Math3D.IntersectSphereCone", +[](Vector centre, float radius, Vector tip, Vector axis, float angle) {
            return distance_from_cone(centre - tip, axis, angle) <= radius;
        });
    bind_formula(
        machine, "Math3D.IntersectWholeSphereCone",
        +[](Vector centre, float radius, Vector tip, Vector axis, float angle) {
            return distance_from_cone(centre - tip, axis, angle) <= -radius;
        });
}

}  // namespace stockade::enforce
