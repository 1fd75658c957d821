// What broke in one run.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/construction/structure.hpp"
#include "core/content.hpp"
#include "core/grid/grid.hpp"
#include "properties/finding.hpp"

namespace stockade {

/// What a violation is about. By default, the world as a whole.
struct Culprit {
    std::optional<Label> label;
    std::string_view type;
    std::string_view part;
    const SourceLocation* where = nullptr;
};

Culprit culprit(Label label, const StructureType& type, PartIndex part = PartIndex::none);
Culprit culprit(const Structure& structure, PartIndex part = PartIndex::none);
Culprit culprit(const Tile& tile, const Content& content);

Finding finding_of(const Rule* rule, const Culprit& culprit, std::string message, std::string fix);

/// The way out of a violation that no content should be able to cause.
constexpr std::string_view fix_the_core = "the content is not at fault: correct the core, or report this with the log";

struct Explanation {
    std::string message;  ///< what players would meet; it does not repeat the type's name
    std::string fix{fix_the_core};
    std::optional<std::uint64_t> step;  ///< if an audit knows it
};

struct Violation {
    Finding finding;
    std::uint64_t step = 0;  ///< from 1; 0 if the world started so
    std::optional<Label> label;
    std::vector<Label> others;  ///< that it is about too
};

/// One that lasts, or recurs on the same part under the same label, is kept once.
class Violations {
public:
    /// The step of a violation that has yet to be traced.
    static constexpr std::uint64_t unknown_step = ~std::uint64_t{0};

    std::span<const Violation> all() const { return all_; }
    std::span<Violation> all() { return all_; }

    /// The step at which what is added from now on happened.
    void set_step(std::uint64_t step) { step_ = step; }
    /// The names must outlive the next `clear`.
    bool is_new(std::string_view invariant, const Culprit& culprit);
    void add(const std::string& invariant, const Culprit& culprit, Explanation explanation);
    void clear();

private:
    std::vector<Violation> all_;
    std::set<std::tuple<std::optional<Label>, std::string_view, std::string_view, std::string_view>> seen_;
    std::uint64_t step_ = 0;
};

}  // namespace stockade
