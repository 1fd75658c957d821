#include "enforce/vm/library/strings.hpp"

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

/// A search can stop to compare at every byte, which is far slower than copying.
constexpr std::size_t searched_bytes_per_step = 4;

/// Changes the variable that the method was called on, and returns its new length.
Value replace_self(Call& call, std::string_view text) {
    call.self() = call.machine.string(text);
    return count_value(text.size());
}

Value position_value(std::size_t at) { return at == std::string_view::npos ? Value::of(-1) : count_value(at); }

std::size_t clamped(const Value& position, std::size_t size) {
    return std::min(static_cast<std::size_t>(std::max(position.integer(), 0)), size);
}

/// The index in the first argument. One just past the last byte is allowed.
std::size_t checked_index(Call& call) {
    const std::size_t length = call.machine.text(call.self()).size();
    const std::int32_t index = call[0].integer();
    if (index >= 0 && static_cast<std::size_t>(index) <= length) return static_cast<std::size_t>(index);
    call.machine.fail(Failure::Cause::bad_index,
                      fmt::format("the index {} is outside a string of length {}", index, length));
}

bool starts_a_character(char byte) { return (byte & 0xC0) != 0x80; }

/// The bytes of the first `count` characters of UTF-8 text.
std::size_t bytes_of_characters(std::string_view text, std::int32_t count) {
    std::size_t at = 0;
    for (std::int32_t seen = 0; at < text.size(); ++at) {
        if (!starts_a_character(text[at])) continue;
        if (seen >= count) break;
        ++seen;
    }
    return at;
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
    call.machine.charge_for_scan(pattern.size());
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

// What the game makes of a substring past the end is not documented, so that gives what there is.
void bind_strings(Machine& machine) {
    bind_searches(machine);
    bind_pure(machine, "string.Length", [](Call& call) { return count_value(call.machine.text(call.self()).size()); });
    bind_pure(machine, "string.LengthUtf8",
              [](Call& call) { return count_value(std::ranges::count_if(own_text(call), starts_a_character)); });
    bind_pure(machine, "string.SubstringUtf8", [](Call& call) {
        std::string_view text = own_text(call);
        text.remove_prefix(bytes_of_characters(text, call[0].integer()));
        return call.machine.string(text.substr(0, bytes_of_characters(text, call[1].integer())));
    });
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
        return call.machine.string(text.substr(checked_index(call), 1));
    });
    bind_mutator(machine, "string.Set", [](Call& call) {
        std::string text(own_text(call));
        return replace_self(call, text.replace(checked_index(call), 1, call.text(1)));
    });
    bind_mutator(machine, "string.Insert", [](Call& call) {
        std::string text(own_text(call));
        if (call.text(1).empty()) call.machine.fail(Failure::Cause::misuse, "it inserts an empty string");
        return replace_self(call, text.insert(checked_index(call), call.text(1)));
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
}

}  // namespace stockade::enforce
