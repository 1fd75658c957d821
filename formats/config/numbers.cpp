#include "formats/config/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "formats/config/config_file.hpp"

namespace stockade::config {
namespace {

struct Operator {
    std::string_view spelling;
    int binding;
    double (*apply)(double, double);
};

constexpr double truth(bool value) { return value ? 1 : 0; }

// The first that matches is taken, so <= comes before <.
constexpr std::array<Operator, 14> operators = {{
    {"||", 1, [](double a, double b) { return truth(a != 0 || b != 0); }},
    {"&&", 2, [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"==", 3, [](double a, double b) { return truth(a == b); }},
    {"!=", 3, [](double a, double b) { return truth(a != b); }},
    {"<=", 3, [](double a, double b) { return truth(a <= b); }},
    {">=", 3, [](double a, double b) { return truth(a >= b); }},
    {"<", 3, [](double a, double b) { return truth(a < b); }},
    {">", 3, [](double a, double b) { return truth(a > b); }},
    {"+", 4, [](double a, double b) { return a + b; }},
    {"-", 4, [](double a, double b) { return a - b; }},
    {"*", 5, [](double a, double b) { return a * b; }},
    {"/", 5, [](double a, double b) { return b == 0 ? std::numeric_limits<double>::infinity() : a / b; }},
    {"%", 5, [](double a, double b) { return std::fmod(a, b); }},
    {"^", 6, [](double a, double b) { return std::pow(a, b); }},
}};

class Calculator {
public:
    explicit Calculator(std::string_view text) : text_(text) {}

    std::optional<double> result() {
        const double value = expression(0, 0);
        skip_space();
        if (failed_ || !text_.empty() || !std::isfinite(value)) return std::nullopt;
        return value;
    }

private:
    void skip_space() { text_.remove_prefix(std::min(text_.find_first_not_of(" \t"), text_.size())); }

    bool take(std::string_view spelling) {
        skip_space();
        if (!equals_ignoring_case(text_.substr(0, spelling.size()), spelling)) return false;
        text_.remove_prefix(spelling.size());
        return true;
    }

    double expression(int binding, std::size_t depth) {
        double value = operand(depth);
        while (!failed_ && !text_.empty()) {
            const auto* const next = std::ranges::find_if(
                operators, [&](const Operator& each) { return each.binding > binding && take(each.spelling); });
            if (next == operators.end()) break;
            value = next->apply(value, expression(next->binding, depth + 1));
        }
        return value;
    }

    double operand(std::size_t depth) {
        failed_ = failed_ || depth > nesting_max;
        if (failed_) return 0;
        if (take("-")) return -operand(depth + 1);
        if (take("+") || take("__EVAL")) return operand(depth + 1);
        if (take("!")) return truth(operand(depth + 1) == 0);
        if (take("true")) return 1;
        if (take("false")) return 0;
        if (!take("(")) return literal();
        const double value = expression(0, depth + 1);
        failed_ = failed_ || !take(")");
        return value;
    }

    double literal() {
        const auto format = take("0x") ? std::chars_format::hex : std::chars_format::general;
        double value = 0;
        const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), value, format);
        failed_ = error != std::errc();
        text_.remove_prefix(end - text_.data());
        return value;
    }

    std::string_view text_;
    bool failed_ = false;
};

}  // namespace

std::optional<double> evaluate_number(std::string_view text) { return Calculator(text).result(); }

}  // namespace stockade::config
