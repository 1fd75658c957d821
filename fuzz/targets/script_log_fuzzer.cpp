// Any bytes read as a server's script log. Each error that is kept has a stack or is a failed load, and those with a
// time are in order.
#include <algorithm>
#include <limits>

#include "base/assert.hpp"
#include "formats/load_content.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/admin_log/redactor.hpp"
#include "replay/admin_log/script_errors.hpp"
#include "replay/log.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    using admin_log::ScriptError;
    static const LogHeader header = header_for(load_content({}), {}, RuleSet::dayz_1_29);

    admin_log::ScriptErrors errors(*header.setup.content);
    errors.read({"script_2024-03-05_18-00-00.log", std::string(data, data + size)}, 0);
    errors.finish();
    const std::vector<ScriptError>& kept = errors.kept();
    const admin_log::Sources sources;
    for (const ScriptError& error : kept) {
        const ScriptError shown = admin_log::Redactor(sources, Disclosure::names).error(error);
        STOCKADE_ASSERT(!shown.stack.empty() || shown.is_failed_load);
    }
    STOCKADE_ASSERT(std::ranges::is_sorted(
        kept, {}, [](const ScriptError& error) { return error.time.value_or(std::numeric_limits<Time>::max()); }));
    if (!kept.empty()) ++accepted_inputs;
    return 0;
}
