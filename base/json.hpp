// A JSON value. nlohmann-json does the work, behind this header because it costs seconds in each file that sees it.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stockade {

class Json {
public:
    using Member = std::pair<std::string, Json>;

    Json();  ///< null
    Json(bool value);
    Json(std::int64_t value);
    Json(std::uint64_t value);
    template <std::integral Integer>
    Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
    Json(double value);
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    /// Members keep their order.
    static Json object(std::initializer_list<Member> members = {});
    static Json array();
    template <class Range>
    static Json array(const Range& values) {
        Json result = array();
        for (const auto& value : values) result.push(value);
        return result;
    }

    /// Reads UTF-8 text, comments allowed. A mistake is an InputError at its line and column in `file`.
    static Json parse(std::string_view text, const std::string& file);

    /// It searches the members so far.
    Json& set(std::string_view key, Json value);
    /// For a key that is known to be new, in an object that may grow large.
    Json& add(std::string_view key, Json value);
    Json& push(Json value);

    /// A copy of the member `key`; null if there is none, or if this is no object.
    Json operator[](std::string_view key) const;
    /// Empty unless this is an array.
    std::vector<Json> elements() const;
    /// Empty unless this is an object.
    std::vector<Member> members() const;

    bool is_null() const;
    bool is_array() const;
    bool is_object() const;
    std::optional<bool> boolean() const;
    std::optional<std::int64_t> integer() const;
    std::optional<double> number() const;
    std::optional<std::string> text() const;

    /// Indented, or on one line. Invalid UTF-8 becomes U+FFFD.
    std::string dump() const;
    std::string dump_compact() const;

    bool operator==(const Json& other) const;

private:
    struct Value;
    explicit Json(Value value);

    std::unique_ptr<Value> value_;
};

}  // namespace stockade
