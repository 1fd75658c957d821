// A chronicle, for an admin and for a script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "replay/account.hpp"
#include "replay/admin_log/chronicle.hpp"

namespace stockade::admin_log {

class Report {
public:
    Report(const Chronicle& chronicle, const Sources& sources, const Content& content,
           Disclosure disclosure = Disclosure::aliases)
        : chronicle_(chronicle), sources_(sources), content_(content), redactor_(sources, disclosure) {}

    /// Each history, then what is about them all, and last the summary.
    void tell(const AccountReceiver& receiver) const;
    void add_to(Json& json) const;

private:
    std::string label_of(SiteIndex site) const;
    std::string source_of(const Origin& origin) const;
    std::string message_of(const Remark& remark) const;
    std::vector<std::string_view> unknown_names() const;
    AccountRow row_of(AccountRow::Kind kind, const Origin& origin, std::uint64_t step, std::string text) const;
    void add_rows(std::vector<AccountRow>& rows, const HistoryLine& history_line, const History& history) const;
    AccountSection section_of(const History& history) const;
    AccountSection section_of(std::string title, const Remarks& remarks) const;
    AccountSection script_errors_section() const;
    AccountSection players_section() const;
    AccountSection summary() const;

    Json players_json() const;
    Json json_of(const Origin& origin) const;
    Json json_of(const History& history) const;
    Json json_of(const Remarks& remarks) const;
    Json json_of(const Incident& incident) const;

    const Chronicle& chronicle_;
    const Sources& sources_;
    const Content& content_;
    Redactor redactor_;
};

}  // namespace stockade::admin_log
