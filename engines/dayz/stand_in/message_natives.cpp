// What scripts say: `Print` goes to our log, and `Error` is a failure where a judged mod has a hand in it.
#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

// A framework raises errors of its own for what the stand-in lacks, and on behalf of the mods that call it.
Value raise_error(Call& call, std::size_t message) {
    const auto is_judged = [](const Frame& frame) { return frame.function->origin.is_judged(); };
    if (is_called_by_a_mod(call.machine) && std::ranges::any_of(call.machine.stack(), is_judged))
        call.machine.record(Failure::Cause::raised,
                            fmt::format("it raises the error \"{}\"", call.machine.text(call.passed(message))));
    return {};
}

Value print_line(Call& call) {
    Machine& machine = call.machine;
    // Other machines play the same steps again, to see whose fault a finding is.
    if (!machine.marks_coverage || !is_called_by_a_mod(machine) || !spdlog::should_log(spdlog::level::debug)) return {};
    std::string text(machine.program.names[machine.to_text(call.passed(0))]);
    for (std::size_t at = 1; at < call.from(0).size(); ++at) {
        const std::string mark = fmt::format("%{}", at);
        if (const std::size_t found = text.find(mark); found != std::string::npos)
            text.replace(found, mark.size(), machine.program.names[machine.to_text(call.passed(at))]);
    }
    const Frame caller = machine.caller();
    spdlog::debug("{}", printable(fmt::format("{}:{}: {}", caller.function->origin.script->file, caller.line, text)));
    return {};
}

}  // namespace

void bind_messages(StandIn& world) {
    Machine& machine = world.machine;
    for (const char* name : {"Print", "PrintToRPT", "PrintFormat", "PrintString"}) bind_pure(machine, name, print_line);
    bind_pure(machine, "Error", [](Call& call) { return raise_error(call, 0); });
    bind_pure(machine, "Error2", [](Call& call) { return raise_error(call, 1); });
    bind_pure(machine, "ErrorEx", [&](Call& call) {
        return call.passed(1).integer() == world.constant("ERROR").integer() ? raise_error(call, 0) : print_line(call);
    });
}

}  // namespace stockade::dayz
