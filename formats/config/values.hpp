// The members of a class as numbers and text. An absent one is 0 or empty, as in the game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/config/class_tree.hpp"

namespace stockade::config {

std::string text_of(const Entry& owner, std::string_view name);
/// The elements of an array, without the empty ones, which configs write for "none".
std::vector<std::string> texts_of(const Entry& owner, std::string_view name);

/// Reads numbers, and warns once of each value that is none or is too large.
class NumberReader {
public:
    explicit NumberReader(std::vector<Diagnostic>& warnings) : warnings_(warnings) {}

    double real(const Entry& owner, std::string_view name);
    std::int32_t whole(const Entry& owner, std::string_view name);
    std::uint32_t mask(const Entry& owner, std::string_view name);
    bool flag(const Entry& owner, std::string_view name) { return whole(owner, name) != 0; }

private:
    std::int64_t within(const Entry& owner, std::string_view name, std::int64_t high);
    void warn_once(const Entry& entry, const std::string& cause, std::string fix);

    std::vector<Diagnostic>& warnings_;
    std::unordered_set<const Entry*> warned_of_;
};

}  // namespace stockade::config
