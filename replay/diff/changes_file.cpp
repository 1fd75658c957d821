// The text of a changes file. Its words are those of a scenario:
//
//     stockade-changes 1 standard
//     step 7 "damage w frame 100" accepted
//       part w panel "" fell
//     end
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "formats/words.hpp"
#include "replay/diff/changes.hpp"

namespace stockade {
namespace {

constexpr std::string_view changes_keyword = "stockade-changes";
constexpr std::int64_t changes_version = 1;

class ChangesReader : public ChangeSource {
public:
    explicit ChangesReader(InputFile file) : lines_(std::move(file)) {
        for (const AspectInfo& aspect : aspects) keywords_.emplace_back(aspect.keyword);
        read_line();
        words_.set_usage("stockade-changes VERSION RULES");
        words_.take_keyword("first word", std::array{std::string(changes_keyword)});
        const Words::Word& version = words_.take("version");
        if (words_.whole_number(version, 1) > changes_version) {
            words_.fail(version,
                        fmt::format("it is a changes file of version {}, which is newer than this program's version {}",
                                    version.text, changes_version),
                        "run `diff` with the newer of the two builds");
        }
        rules_ = take_text("rule set");
        words_.finish();
        read_line();
    }

    std::string rules() const override { return rules_; }

private:
    bool next(Changes& changes) override {
        if (steps_ > 0 && words_.is_next("end")) return false;
        words_.set_usage("step NUMBER ACTION OUTCOME");
        words_.take_keyword("kind of line", std::array{std::string("step")});
        if (const Words::Word& number = words_.take("number"); number.text != std::to_string(steps_)) {
            words_.fail(number, fmt::format("step {} should be here", steps_), rewrite);
        }
        ++steps_;
        changes.action = take_text("action");
        changes.outcome = take_text("outcome");
        words_.finish();
        for (read_line(); !words_.is_next("step") && !words_.is_next("end"); read_line()) read_fact(changes);
        return true;
    }

    void read_fact(Changes& changes) {
        words_.set_usage("ASPECT [LABEL] NAME STATE [HOW]");
        Topic topic{.aspect = id_at<Aspect>(words_.take_keyword("aspect", keywords_))};
        if (has_label(topic.aspect)) topic.label = take_text("label");
        topic.name = take_text("name");
        changes.facts[topic] = take_text("state");
        if (!words_.at_end()) changes.removals[topic] = take_text("cause");
        words_.finish();
    }

    std::string take_text(std::string_view what) { return printable(words_.take(what).text); }

    void read_line() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            words_.split(*line, lines_.name(), lines_.line_number());
            if (!words_.at_end()) return;
        }
        throw InputError(lines_.where(), "the file is cut short: it has no `end`", rewrite);
    }

    static constexpr const char* rewrite = "write it again with `stockade diff LOG -o FILE`";

    LineReader lines_;
    Words words_;
    std::vector<std::string> keywords_;
    std::string rules_;
    std::uint64_t steps_ = 0;
};

void append_step(std::string& text, std::uint64_t step, const Changes& changes) {
    text += fmt::format("step {} {} {}\n", step, as_word(changes.action), as_word(changes.outcome));
    for (const auto& [topic, state] : changes.facts) {
        const auto removal = changes.removals.find(topic);
        text += fmt::format("  {} {}{} {}{}\n", aspects[index_of(topic.aspect)].keyword,
                            topic.label ? as_word(*topic.label) + ' ' : "", as_word(topic.name), as_word(state),
                            removal == changes.removals.end() ? "" : ' ' + as_word(removal->second));
    }
}

}  // namespace

bool is_changes_file(InputFile& file) {
    constexpr std::size_t start_bytes = 512;
    const std::string start = decode_text(std::string(file.peek(start_bytes)));
    return std::string_view(start)
        .substr(std::min(start.find_first_not_of(" \t\r\n"), start.size()))
        .starts_with(changes_keyword);
}

std::unique_ptr<ChangeSource> read_changes(InputFile file) { return std::make_unique<ChangesReader>(std::move(file)); }

std::uint64_t write_changes(std::unique_ptr<LogReader> reader, const std::filesystem::path& path) {
    refuse_overwriting(path, reader->header().files);
    const std::unique_ptr<ChangeSource> source = changes_of(std::move(reader));
    OutputFile file(path);
    std::string text = fmt::format("{} {} {}\n", changes_keyword, changes_version, source->rules());
    std::uint64_t step = 0;
    for (; source->advance(); ++step) {
        append_step(text, step, source->changes());
        if (text.size() >= mebibyte) file.write(std::exchange(text, {}));
    }
    file.write(text + "end\n");
    file.publish();
    return step - 1;
}

}  // namespace stockade
