// JSON is nlohmann-json's. These add limits on what is read, and output that no byte of a user's text can break.
// The library costs seconds in each file that sees it whole, so only sources include <nlohmann/json.hpp>.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace stockade {

/// Members keep their order.
using Json = nlohmann::ordered_json;

/// Reads UTF-8 text, comments allowed. A mistake is an InputError at its line and column in `file`.
Json parse_json(std::string_view text, const std::string& file);

/// Indented, or on one line. Invalid UTF-8 becomes U+FFFD, where `dump()` would throw.
std::string pretty_json(const Json& json);
std::string compact_json(const Json& json);

/// For a key that is known to be new, in an object that may grow large: `object[key]` searches all members so far.
void append_member(Json& object, std::string_view key, Json value);

/// For other people's JSON: nothing unless `object` has `key`, and it is a `Value`.
/// `Value` is bool, std::int64_t, double or std::string.
template <class Value>
std::optional<Value> member_as(const Json& object, std::string_view key);
/// Null unless `object` has `key`.
const Json& member_or_null(const Json& object, std::string_view key);

}  // namespace stockade
