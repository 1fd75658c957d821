// What the frames of a binary log hold. Every later release must read it: see docs/developing/log-format.md.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/action.hpp"
#include "core/archive.hpp"
#include "core/content_spec.hpp"
#include "core/hash.hpp"
#include "core/rules.hpp"
#include "properties/target.hpp"

namespace stockade::stlog {

/// A log opens with the first four upper-case ones, in this order. A reader skips a lower-case tag that it does not
/// know.
namespace tag {
constexpr std::string_view setup = "HEAD";
constexpr std::string_view target = "need";   ///< a TargetNeeded, straight after the setup
constexpr std::string_view terrain = "LAND";  ///< a Heightmap
constexpr std::string_view start = "FROM";    ///< a world's snapshot, or nothing
constexpr std::string_view names = "NAME";    ///< a label and its name, any number of times
constexpr std::string_view steps = "STEP";
constexpr std::string_view checkpoint = "snap";
constexpr std::string_view account = "told";  ///< an AccountSection, any number of times
constexpr std::string_view end = "DONE";
}  // namespace tag

struct Setup {
    std::uint32_t revision = rules_revision;
    RuleSet rules = RuleSet::standard;
    Settings settings;
    ContentSpec content;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & revision & rules & settings & content;
    }
};

/// Paths are portable ones, from the log's folder.
struct TargetNeeded {
    Needs needs = Needs::nothing;
    std::vector<std::string> judged;
    std::vector<std::string> dependencies;
    std::vector<std::string> include_roots;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & needs & judged & dependencies & include_roots;
    }
};

/// The hash of every state so far, so that a difference shows even if a later step undoes it.
struct Chain {
    Hash value = 0;

    void add(Hash world) { value = mix(value, world); }
    /// What each step stores of it, low byte first.
    std::array<char, 2> digest() const { return {static_cast<char>(value), static_cast<char>(value >> 8)}; }
};

/// A run of steps, in columns because like compresses with like.
struct Steps {
    Hash world_hash = 0;  ///< after the last of them
    Hash chain = 0;       ///< after the last of them
    unsigned action_version = boost::serialization::version<Action>::value;
    std::string actions;
    std::string annotations;  ///< a position in this run and an annotation, for the steps that have one
    std::string verdicts;     ///< a byte each
    std::string digests;      ///< two bytes each

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & world_hash & chain & action_version & actions & annotations & verdicts & digests;
    }
};

struct Checkpoint {
    Hash chain = 0;
    std::string snapshot;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & chain & snapshot;
    }
};

}  // namespace stockade::stlog
