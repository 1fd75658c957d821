// Matched admin logs, read as a log like any other.
#pragma once

#include <optional>
#include <vector>

#include "replay/admin_log/chronicle.hpp"
#include "replay/admin_log/import.hpp"
#include "replay/log.hpp"

namespace stockade::admin_log {

class ImportedLog : public LogReader {
public:
    /// `import` has ended its reading, with the content of `header`. `chronicle` fills as the steps are read.
    ImportedLog(Import& import, LogHeader header, Chronicle& chronicle, Disclosure disclosure = Disclosure::aliases);

    const LogHeader& header() const override { return header_; }
    const Labels& labels() const override { return labels_; }
    Entry next(Step& step, Expectation& expectation) override;

private:
    bool take_next_match();
    void add_script_errors(const std::optional<Match>& next);
    void restart();
    void reenact();
    void add_step(const Action& action, std::optional<Inference> inference);
    void add_remark_step(Annotation annotation);
    std::string alternatives_text() const;

    Import& import_;
    Redactor redactor_;
    LogHeader header_;
    Chronicle& chronicle_;
    World world_;  ///< a line ahead of the steps that were read
    Reenactor reenactor_;
    Labels labels_;
    std::vector<std::optional<Label>> labels_by_site_;
    Match match_;
    Outcome outcome_;          ///< of `match_`
    std::vector<Step> steps_;  ///< those of `match_`, and of the script errors before it
    std::uint64_t steps_before_ = 0;
    std::size_t errors_passed_ = 0;
    bool has_ended_ = false;
    std::size_t steps_read_ = 0;
    std::size_t steps_since_restart_ = 0;
};

}  // namespace stockade::admin_log
