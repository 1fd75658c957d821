#include "base/json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/input_error.hpp"

namespace stockade {

struct Json::Value {
    nlohmann::ordered_json json;
};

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
class JsonBounds final : public nlohmann::json_sax<nlohmann::json> {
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

    bool parse_error(std::size_t byte, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        if (dynamic_cast<const nlohmann::json::out_of_range*>(&error) == nullptr)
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

Json::Json(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
Json::Json() : Json(Value{}) {}
Json::Json(bool value) : Json(Value{value}) {}
Json::Json(std::int64_t value) : Json(Value{value}) {}
Json::Json(std::uint64_t value) : Json(Value{value}) {}
Json::Json(double value) : Json(Value{value}) {}
Json::Json(std::string_view text) : Json(Value{std::string(text)}) {}
Json::Json(const Json& other) : Json(*other.value_) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
    value_.swap(other.value_);
    return *this;
}

Json Json::object(std::initializer_list<Member> members) {
    Json result(Value{nlohmann::ordered_json::object()});
    for (const auto& [key, value] : members) result.set(key, value);
    return result;
}

Json Json::array() { return Json(Value{nlohmann::ordered_json::array()}); }

Json Json::parse(std::string_view text, const std::string& file) {
    constexpr bool allow_comments = true;
    JsonBounds bounds(text, file);
    nlohmann::json::sax_parse(text, &bounds, nlohmann::json::input_format_t::json, true, allow_comments);
    return Json(Value{nlohmann::ordered_json::parse(text, nullptr, true, allow_comments)});
}

Json& Json::set(std::string_view key, Json value) {
    value_->json[std::string(key)] = std::move(value.value_->json);
    return *this;
}

Json& Json::add(std::string_view key, Json value) {
    value_->json.get_ref<nlohmann::ordered_json::object_t&>().emplace_back(key, std::move(value.value_->json));
    return *this;
}

Json& Json::push(Json value) {
    value_->json.push_back(std::move(value.value_->json));
    return *this;
}

Json Json::operator[](std::string_view key) const {
    const auto member = value_->json.find(std::string(key));
    return member == value_->json.end() ? Json() : Json(Value{*member});
}

std::vector<Json> Json::elements() const {
    std::vector<Json> elements;
    if (!is_array()) return elements;
    for (const auto& element : value_->json) elements.push_back(Json(Value{element}));
    return elements;
}

std::vector<Json::Member> Json::members() const {
    std::vector<Member> members;
    if (!is_object()) return members;
    for (const auto& member : value_->json.items()) members.emplace_back(member.key(), Json(Value{member.value()}));
    return members;
}

bool Json::is_null() const { return value_->json.is_null(); }
bool Json::is_array() const { return value_->json.is_array(); }
bool Json::is_object() const { return value_->json.is_object(); }

std::optional<bool> Json::boolean() const {
    return value_->json.is_boolean() ? std::optional(value_->json.get<bool>()) : std::nullopt;
}

std::optional<std::int64_t> Json::integer() const {
    return value_->json.is_number_integer() ? std::optional(value_->json.get<std::int64_t>()) : std::nullopt;
}

std::optional<double> Json::number() const {
    return value_->json.is_number() ? std::optional(value_->json.get<double>()) : std::nullopt;
}

std::optional<std::string> Json::text() const {
    return value_->json.is_string() ? std::optional(value_->json.get<std::string>()) : std::nullopt;
}

std::string Json::dump() const { return value_->json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace); }

std::string Json::dump_compact() const {
    return value_->json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool Json::operator==(const Json& other) const { return value_->json == other.value_->json; }

}  // namespace stockade
