#include "base/json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

// Copying and printing a value recurse, so its depth must be bounded.
constexpr std::size_t json_depth_max = 64;
// An object keeps its order, so each new member is compared with all before it.
constexpr std::size_t json_members_max = 4096;
constexpr std::size_t json_values_max = 2'000'000;

Diagnostic json_mistake(std::string_view text, const std::string& file, std::size_t byte, std::string_view what) {
    const std::string_view before = text.substr(0, std::min(byte == 0 ? 0 : byte - 1, text.size()));

    // The library's message starts with its own error code and position.
    if (const std::size_t colon = what.find(": "); colon != std::string_view::npos) what.remove_prefix(colon + 2);
    return pointing_at(text, before.size(),
                       {.where = {file, static_cast<std::int32_t>(std::ranges::count(before, '\n') + 1)},
                        .cause = "this is not valid JSON: " + std::string(what.substr(0, 200)),
                        .fix = "look for a missing or extra comma, quote or bracket just before this place"});
}

/// A first pass that builds nothing, and throws at a mistake or a limit. The library's callback parser could do this
/// in one pass, but takes quadratic time on an array of objects.
class JsonBounds final : public nlohmann::json_sax<Json> {
public:
    JsonBounds(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    bool null() override { return count_value(); }
    bool boolean(bool /*value*/) override { return count_value(); }
    bool number_integer(number_integer_t /*value*/) override { return count_value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count_value(); }
    bool string(string_t& /*value*/) override { return count_value(); }
    bool binary(binary_t& /*value*/) override { return count_value(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }
    bool key(string_t& /*key*/) override {
        return require_at_most(++members_.back(), json_members_max, "has more members in one object");
    }

    bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& error) override {
        if (dynamic_cast<const Json::out_of_range*>(&error) == nullptr)
            throw InputError(json_mistake(text_, file_, byte, error.what()));
        throw InputError({file_}, "its JSON holds a number too large to read", "check that it is the right file");
    }

private:
    bool count_value() { return require_at_most(++values_, json_values_max, "has more values"); }

    bool enter() {
        members_.push_back(0);
        return require_at_most(members_.size(), json_depth_max, "is nested deeper") && count_value();
    }

    bool leave() {
        STOCKADE_DEBUG_ASSERT(!members_.empty());
        members_.pop_back();
        return true;
    }

    bool require_at_most(std::size_t count, std::size_t limit, const char* excess) const {
        if (count <= limit) return true;
        throw InputError({file_}, std::string("its JSON ") + excess + " than the limit of " + std::to_string(limit),
                         "check that it is the right file");
    }

    std::string_view text_;
    const std::string& file_;
    std::size_t values_ = 0;
    std::vector<std::size_t> members_;  ///< of each open object or array
};

}  // namespace

Json parse_json(std::string_view text, const std::string& file) {
    constexpr bool allow_comments = true;
    JsonBounds bounds(text, file);
    Json::sax_parse(text, &bounds, Json::input_format_t::json, true, allow_comments);
    return Json::parse(text, nullptr, true, allow_comments);
}

std::string pretty_json(const Json& json) {
    return escape_direction_controls(json.dump(2, ' ', false, Json::error_handler_t::replace), "\\u");
}
std::string compact_json(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void append_member(Json& object, std::string_view key, Json value) {
    STOCKADE_DEBUG_ASSERT(object.is_object());
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

const Json& member_or_null(const Json& object, std::string_view key) {
    static const Json null;
    const auto member = object.find(key);
    return member == object.end() ? null : *member;
}

template <class Value>
std::optional<Value> member_as(const Json& object, std::string_view key) {
    const Json& member = member_or_null(object, key);
    const bool fits = std::is_same_v<Value, bool>           ? member.is_boolean()
                      : std::is_same_v<Value, std::int64_t> ? member.is_number_integer()
                      : std::is_same_v<Value, double>       ? member.is_number()
                                                            : member.is_string();
    return fits ? std::optional(member.get<Value>()) : std::nullopt;
}

template std::optional<bool> member_as(const Json&, std::string_view);
template std::optional<std::int64_t> member_as(const Json&, std::string_view);
template std::optional<double> member_as(const Json&, std::string_view);
template std::optional<std::string> member_as(const Json&, std::string_view);

}  // namespace stockade
