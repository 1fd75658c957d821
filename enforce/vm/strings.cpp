#include <algorithm>
#include <charconv>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

/// A search can stop to compare at every byte, which is far slower than copying.
constexpr std::size_t searched_bytes_per_step = 4;

std::string_view own_text(Call& call) {
    const std::string_view text = call.machine.text(call.self());
    call.machine.charge_steps(text.size() / 16);
    return text;
}

/// Changes the variable that the method was called on, and returns its new length.
Value replace_self(Call& call, std::string_view text) {
    call.self() = call.machine.string(text);
    return count_value(text.size());
}

Value position_value(std::size_t at) { return at == std::string_view::npos ? Value::of(-1) : count_value(at); }

std::size_t clamped(const Value& position, std::size_t size) {
    return std::min(static_cast<std::size_t>(std::max(position.integer(), 0)), size);
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

template <class Number>
Value leading_number(Call& call) {
    const std::string_view text = without_blanks(own_text(call));
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return Value::of(number);
}

Value format_text(Call& call) {
    const std::string_view pattern = call.text(0);
    std::string text;
    for (std::size_t at = 0; at < pattern.size() && text.size() <= string_bytes_max; ++at) {
        if (pattern[at] == '%' && at + 1 < pattern.size() && is_digit(pattern[at + 1])) {
            text += call.machine.program.names[call.machine.to_text(call[pattern[++at] - '0'])];
        } else {
            text += pattern[at];
        }
    }
    call.machine.charge_steps(pattern.size() / 16);
    return call.machine.string(text);
}

Value replace_text(Call& call) {
    std::string_view rest = own_text(call);
    const std::string_view sample = call.text(0);
    call.machine.charge_steps(rest.size() / searched_bytes_per_step + rest.size() / 64 * (sample.size() / 64));
    std::string text;
    std::size_t count = 0;
    for (std::size_t at = 0;
         !sample.empty() && text.size() <= string_bytes_max && (at = rest.find(sample)) != std::string_view::npos;
         ++count) {
        text.append(rest.substr(0, at)).append(call.text(1));
        rest.remove_prefix(at + sample.size());
    }
    replace_self(call, text.append(rest));
    return count_value(count);
}

void bind_searches(Machine& machine) {
    const auto search = [&](const char* name, std::size_t sample, auto find) {
        bind_pure(machine, name, [=](Call& call) {
            const std::string_view text = own_text(call);
            call.machine.charge_steps(text.size() / 64 * (call.text(sample).size() / 64));
            const std::size_t from = sample == 0 ? 0 : clamped(call[0], text.size());
            const std::size_t found = find(text, call.text(sample), from);
            call.machine.charge_steps((std::min(found, text.size()) - from) / searched_bytes_per_step);
            return position_value(found);
        });
    };
    using View = std::string_view;
    search("string.IndexOf", 0, [](View text, View sample, std::size_t) { return text.find(sample); });
    search("string.LastIndexOf", 0, [](View text, View sample, std::size_t) { return text.rfind(sample); });
    search("string.IndexOfFrom", 1, [](View text, View sample, std::size_t from) { return text.find(sample, from); });
}

}  // namespace

// What the game does past a string's end is unknown, so those natives give what there is, and do not fail.
void bind_strings(Machine& machine) {
    bind_searches(machine);
    bind_pure(machine, "string.Length", [](Call& call) { return count_value(call.machine.text(call.self()).size()); });
    bind_pure(machine, "string.ToInt", leading_number<std::int32_t>);
    bind_pure(machine, "string.ToFloat", leading_number<float>);
    bind_pure(machine, "string.ToVector", [](Call& call) { return call.machine.convert(call.self(), Kind::vector); });
    bind_pure(machine, "string.ToAscii",
              [](Call& call) { return Value::of(own_text(call).empty() ? 0 : own_text(call)[0] & 0xFF); });
    bind_pure(machine, "string.Format", format_text);
    bind_mutator(machine, "string.Replace", replace_text);
    bind_pure(machine, "string.Hash", [](Call& call) {
        std::uint32_t hash = 0;
        for (const char letter : own_text(call)) hash = hash * 37 + static_cast<unsigned char>(letter);
        return Value::of(static_cast<std::int32_t>(hash));
    });
    bind_pure(machine, "string.Substring", [](Call& call) {
        const std::string_view text = call.machine.text(call.self());
        return call.machine.string(text.substr(clamped(call[0], text.size()), clamped(call[1], text.size())));
    });
    bind_pure(machine, "string.Get", [](Call& call) {
        const std::string_view text = call.machine.text(call.self());
        return call.machine.string(text.substr(clamped(call[0], text.size()), 1));
    });
    bind_mutator(machine, "string.Set", [](Call& call) {
        std::string text(own_text(call));
        return replace_self(call, text.replace(clamped(call[0], text.size()), 1, call.text(1)));
    });
    bind_mutator(machine, "string.Insert", [](Call& call) {
        std::string text(own_text(call));
        return replace_self(call, text.insert(clamped(call[0], text.size()), call.text(1)));
    });
    bind_mutator(machine, "string.ToLower", [](Call& call) {
        call.self() = Value::of(call.machine.lower_case(call.self().string()));
        return count_value(call.machine.text(call.self()).size());
    });
    bind_mutator(machine, "string.ToUpper", [](Call& call) {
        std::string text(own_text(call));
        for (char& letter : text) letter = is_ascii_letter(letter) ? static_cast<char>(letter & ~0x20) : letter;
        return replace_self(call, text);
    });
    bind_pure(machine, "string.Trim", [](Call& call) { return call.machine.string(without_blanks(own_text(call))); });
    bind_mutator(machine, "string.TrimInPlace",
                 [](Call& call) { return replace_self(call, without_blanks(own_text(call))); });
    bind_pure(machine, "string.ToString", [](Call& call) { return Value::of(call.machine.to_text(call[0])); });
    for (const std::string owner : {"int", "float", "typename", "Class"}) {
        bind_pure(machine, owner + ".ToString",
                  [](Call& call) { return Value::of(call.machine.to_text(call.self())); });
    }
    bind_pure(machine, "vector.ToString", [](Call& call) {
        const bool is_plain = call[0].kind == Kind::integer && call[0].integer() == 0;
        if (!is_plain) return Value::of(call.machine.to_text(call.self()));
        return call.machine.string(fmt::format("{:g}", fmt::join(call.self().vector(), " ")));
    });
    bind_pure(machine, "int.AsciiToString",
              [](Call& call) { return call.machine.string(std::string(1, static_cast<char>(call.self().first))); });
}

}  // namespace stockade::enforce
