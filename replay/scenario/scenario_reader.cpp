#include "replay/scenario/scenario_reader.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "formats/misdirected.hpp"
#include "replay/scenario/directives.hpp"
#include "replay/scenario/line_parser.hpp"

namespace stockade {
namespace {

class ScenarioReader : public LogReader {
public:
    ScenarioReader(InputFile file, const LogOverrides& overrides) : lines_(std::move(file)) {
        Directives directives(lines_.name());
        while (read_line() && directives.read(words_)) {
        }
        header_ = directives.header(overrides);
    }

    const LogHeader& header() const override { return header_; }
    const Labels& labels() const override { return labels_; }
    bool has_expectations() const override { return true; }

    Entry next(Step& step, Expectation& expectation) override {
        LineParser parser(words_, header_.setup.content->names(), labels_,
                          has_script_verbs_ ? Dialect::scripts : dialect_of(header_));
        while (!words_.at_end() || read_line()) {
            if (words_.take_if("label")) {
                parser.label_directive();
            } else if (words_.take_if("expect")) {
                expectation = parser.expectation();
                if (expectation.kind == Expectation::Kind::verdict && !has_acted_) {
                    words_.fail({}, "no action comes before this expectation", "put it straight after its action");
                }
                return Entry::expectation;
            } else if (const std::optional<std::string_view> directive = Directives::take_keyword(words_)) {
                words_.fail({}, fmt::format("`{}` comes after an action", *directive),
                            "move it to the top of the file");
            } else {
                step = {read_action(parser)};
                has_acted_ = true;
                has_script_verbs_ = has_script_verbs_ || as_script_action(step.action.custom);
                return Entry::step;
            }
        }
        return Entry::end;
    }

private:
    /// A log may have any name, so its name is doubted only when it does not even begin as one.
    Action read_action(LineParser& parser) const {
        try {
            return parser.action();
        } catch (const InputError&) {
            if (!has_acted_) refuse_misdirected(lines_.name(), FileRole::log);
            throw;
        }
    }

    /// Splits the next line that has words.
    bool read_line() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            if (line->find('\0') != std::string_view::npos) {
                refuse_misdirected(lines_.name(), FileRole::log);
                throw InputError(lines_.where(), "this is neither scenario text nor a binary log",
                                 "name a .scenario or a .stlog; a server's admin log goes through `import` first");
            }
            words_.split(*line, lines_.name(), lines_.line_number());
            if (!words_.at_end()) return true;
        }
        return false;
    }

    LineReader lines_;
    Words words_;
    LogHeader header_;
    Labels labels_;
    bool has_acted_ = false;
    bool has_script_verbs_ = false;
};

}  // namespace

std::unique_ptr<LogReader> open_scenario(InputFile file, const LogOverrides& overrides) {
    return std::make_unique<ScenarioReader>(std::move(file), overrides);
}

}  // namespace stockade
