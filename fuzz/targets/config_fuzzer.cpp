// Any text is refused with a reason, or gives content that can be linted and printed.
#include "check/lints/lints.hpp"
#include "formats/catalog.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const LoadedContent content = load_config_text(bytes, false);
        std::vector<Finding> findings = lint_content(content, content.default_rules);
        fold_inherited(findings, content);
        unchecked_in(content);
        catalog_text(content);
    });
}
