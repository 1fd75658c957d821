// Runs what the manual shows: the `$` lines of its ```console blocks, and its ```scenario blocks.
#include <algorithm>
#include <iterator>
#include <regex>
#include <set>
#include <sstream>

#include <fnmatch.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "properties/rules.hpp"
#include "testing/files.hpp"

namespace stockade::cli {
namespace {

struct ManualExample {
    std::size_t line = 0;
    bool is_scenario = false;
    std::string text;
    std::vector<std::string> output;
};

std::vector<std::string> lines_in(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

void add_console_line(std::vector<ManualExample>& examples, const std::string& line, std::size_t number) {
    if (line.starts_with("$ ")) {
        examples.push_back({number, false, line.substr(2)});
    } else if (examples.back().text.ends_with('\\')) {
        examples.back().text += '\n' + line;
    } else {
        examples.back().output.push_back(line);
    }
}

std::vector<ManualExample> examples_in(const std::string& page) {
    std::vector<ManualExample> examples;
    std::string fence;
    std::size_t number = 0;
    for (const std::string& line : lines_in(page)) {
        ++number;
        if (line.starts_with("```")) {
            fence = fence.empty() ? line : "";
            // A console block opens with no command, so that output before the first fails to match.
            if (fence == "```scenario" || fence == "```console") examples.push_back({number, fence == "```scenario"});
        } else if (fence == "```scenario") {
            examples.back().text += line + '\n';
        } else if (fence == "```console") {
            add_console_line(examples, line, number);
        }
    }
    return examples;
}

/// Hashes, times and speeds differ between revisions and machines.
std::string steadied(const std::string& line) {
    static const std::regex unsteady(
        R"(\b[0-9a-f]{16}\b|[0-9][0-9.,]* ?(ms|s|seconds?|(million )?(actions )?a second)\b|^ +| +$)");
    return std::regex_replace(line, unsteady, "");
}

bool shows(const std::string& shown, const std::string& real) {
    static const std::regex special(R"([\\*?\[])");
    static const std::regex gap(R"( ?(\.\.\.|…) ?)");
    const std::string pattern = std::regex_replace(std::regex_replace(steadied(shown), special, "\\$&"), gap, "*");
    return pattern.empty() || fnmatch(pattern.c_str(), real.c_str(), 0) == 0;
}

/// Status 1 passes, because the examples are often broken on purpose.
std::string fault_of(const ManualExample& example, TemporaryFolder& folder) {
    if (example.is_scenario) folder.write("shown.scenario", example.text);
    const std::string command = example.is_scenario ? "stockade replay shown.scenario --json" : ":; " + example.text;
    const test::ShellResult result = test::shell(command, folder.path());
    const std::string printed = result.out + result.err;
    if (result.status != 0 && result.status != 1)
        return "exit status " + std::to_string(result.status) + "\n" + printed;
    if (example.is_scenario && !parse_json(result.out, "replay")["failed_expectations"].empty())
        return "an expectation fails\n" + printed;

    if (example.output.empty()) return "";
    std::vector<std::string> real = lines_in(printed + '\n');
    std::ranges::transform(real, real.begin(), steadied);
    std::string missing;
    for (const std::string& shown : example.output) {
        if (std::ranges::none_of(real, [&](const std::string& line) { return shows(shown, line); }))
            missing += shown + '\n';
    }
    return missing.empty() ? "" : "it does not print\n" + missing + "but\n" + printed;
}

/// A page's examples run in order, in one folder that holds a copy of what they name in the source tree.
std::string faults_of_page(const std::string& page) {
    TemporaryFolder folder;
    create_directory(folder / "engines");
    for (const char* named : {"corpora", "examples", "engines/adapters"})
        copy(test::source_path(named), folder / named, std::filesystem::copy_options::recursive);
    std::string faults;
    for (const ManualExample& example : examples_in(page)) {
        const std::string fault = fault_of(example, folder);
        if (!fault.empty()) faults += "line " + std::to_string(example.line) + ": " + fault + '\n';
    }
    return faults;
}

std::vector<std::filesystem::path> pages_of_the_manual() {
    std::vector pages = {test::source_path("README.md")};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::source_path("docs"))) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

/// The ids in the first column of each table of lints, invariants or gaps.
std::set<std::string> rules_in_tables(const std::string& page) {
    static const std::regex heading(
        R"(^\| ((Lint|Invariant|Gap) \||(Error|Warning|Note|Id) \| Means|Name \| Holds when))");
    static const std::regex id("`([^`]+)`");
    std::set<std::string> ids;
    bool is_in_a_table = false;
    for (const std::string& line : lines_in(page)) {
        is_in_a_table = line.starts_with('|') && (is_in_a_table || std::regex_search(line, heading));
        const std::string cell = is_in_a_table ? line.substr(0, line.find('|', 1)) : "";
        for (std::sregex_iterator match(cell.begin(), cell.end(), id), end; match != end; ++match)
            ids.insert(match->str(1));
    }
    return ids;
}

TEST(Manual, HasARowForEachRuleAndForNoOther) {
    std::set<std::string> in_the_manual;
    for (const std::filesystem::path& page : pages_of_the_manual())
        in_the_manual.merge(rules_in_tables(read_file(page)));
    for (const Rule& each : built_in_rules()) EXPECT_EQ(in_the_manual.erase(std::string(each.id)), 1U) << each.id;
    EXPECT_THAT(in_the_manual, testing::IsEmpty());
}

TEST(Manual, ShowsWhatTheProgramDoes) {
    const std::vector<std::filesystem::path> pages = pages_of_the_manual();
    std::size_t examples = 0;
    for (const std::filesystem::path& page : pages) {
        const std::string text = read_file(page);
        examples += examples_in(text).size();
        if (const std::string faults = faults_of_page(text); !faults.empty()) ADD_FAILURE() << page << ", " << faults;
    }
    EXPECT_GT(examples, pages.size());
}

/// As GitHub names the place of a heading.
std::set<std::string> anchors_in(const std::string& page) {
    static const std::regex left_out("^#+ |[^a-z0-9 -]");
    std::set<std::string> anchors;
    for (const std::string& line : lines_in(page)) {
        if (!line.starts_with('#')) continue;
        std::string anchor = std::regex_replace(to_lower(line), left_out, "");
        std::ranges::replace(anchor, ' ', '-');
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Manual, EachLinkLeadsSomewhere) {
    static const std::regex link(R"(\]\(([^):#]*)#?([^):]*)\))");
    std::vector<std::filesystem::path> pages = pages_of_the_manual();
    pages.push_back(test::source_path("CHANGELOG.md"));
    for (const std::filesystem::path& page : pages) {
        const std::string text = read_file(page);
        for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
            const std::filesystem::path target = match->length(1) == 0 ? page : page.parent_path() / match->str(1);
            EXPECT_TRUE(exists(target) &&
                        (match->length(2) == 0 || anchors_in(read_file(target)).contains(match->str(2))))
                << page << ": " << match->str();
        }
    }
}

TEST(Manual, TheUsersPagesStayShort) {
    std::ptrdiff_t words = 0;
    for (const std::filesystem::path& page : pages_of_the_manual()) {
        if (page.parent_path().filename() == "developing") continue;
        std::istringstream text(read_file(page));
        words += std::distance(std::istream_iterator<std::string>(text), {});
    }
    EXPECT_LT(words, 24'000);
}

TEST(Manual, APageThatMisleadsIsCaught) {
    using testing::HasSubstr;
    EXPECT_EQ(faults_of_page("```console\n$ echo 'took 1.5 s [a] and' \\\n  more\ntook 20 s [a] ...\n```\n"), "");
    EXPECT_THAT(faults_of_page("```console\n$ echo 12 steps\n13 steps\n```\n"), HasSubstr("line 2: it does not print"));
    EXPECT_THAT(faults_of_page("```console\nstockade check\n```\n"), HasSubstr("it does not print"));
    EXPECT_THAT(faults_of_page("```console\n$ stockade replay absent\n```\n"), HasSubstr("exit status 2"));
    EXPECT_THAT(faults_of_page("```scenario\nplace f Fence\nexpect gone f\n```\n"), HasSubstr("expectation fails"));
}

}  // namespace
}  // namespace stockade::cli
