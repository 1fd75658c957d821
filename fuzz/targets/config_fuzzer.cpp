// Any text is refused with a reason, or gives content that can be linted and printed.
#include "check/stages.hpp"
#include "check/summary.hpp"
#include "formats/catalog.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "testing/lints_of.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const LoadedContent content = load_config_text(bytes, false);
        std::vector<Finding> findings = test::lints_of(content, content.default_rules);
        fold_inherited(findings, content);
        omissions_of({}, content, nullptr);
        catalog_text(content);
    });
}
