#include "fuzz/check.hpp"

#include <set>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "fuzz/campaign.hpp"
#include "properties/lints/lints.hpp"

namespace stockade {
namespace {

[[noreturn]] void refuse_for_want_of_types(const LoadedContent& content) {
    const ModFacts& mods = content.mods;
    const std::string_view finding = mods.config_count == 0
                                         ? "found no config, PBO or tile table"
                                         : "no class that players can have has a Construction section";
    throw InputError(
        {}, fmt::format("nothing to check: {}", finding),
        mods.missing_addons.empty()
            ? "name the folder of a mod that defines or patches a structure"
            : fmt::format("if its structures inherit from {}, give that with --with", listed(mods.missing_addons)));
}

std::vector<std::string> checked_in(const LoadedContent& content) {
    std::set<std::string_view> models;
    for (const TypeFacts& type : content.mods.types) {
        if (type.model.model) models.insert(type.model.file);
    }
    std::vector<std::string> phrases;
    const auto add = [&](std::size_t count, std::string_view noun) {
        if (count > 0) phrases.push_back(counted(count, noun));
    };
    add(content.judged_structures.size(), "structure");
    add(content.judged_tiles.size(), "tile");
    add(models.size(), "model");
    add(content.mods.script_count, "script");
    return phrases;
}

}  // namespace

CheckResult check_content(const LoadedContent& content, const LogHeader& header) {
    if (!has_types_to_check(content)) refuse_for_want_of_types(content);
    CheckResult result{.checked = checked_in(content), .unchecked = unchecked_in(content)};
    std::vector<Finding>& all = result.before_folding = lint_content(content);

    const Subjects subjects = Subjects::named(*header.setup.content, content.judged_structures, content.judged_tiles);
    if (!subjects.empty()) {
        const CampaignResult campaign = run_campaign(header, subjects, short_campaign(subjects));
        std::vector<Finding> played = campaign.plain_findings();
        heed_script_overrides(played, content);
        all.insert(all.end(), played.begin(), played.end());
        result.actions = campaign.actions;
        result.seconds = campaign.seconds;
    }
    result.findings = all;
    fold_inherited(result.findings, content);
    for (const Diagnostic& error : content.unreadable) {
        result.findings.push_back(
            {.id = std::string(unreadable_file_id), .where = error.where, .message = error.cause, .fix = error.fix});
    }
    return result;
}

}  // namespace stockade
