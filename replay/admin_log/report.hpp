// A chronicle, for an admin and for a script.
#pragma once

#include <string>

#include "base/json.hpp"
#include "replay/account.hpp"
#include "replay/admin_log/chronicle.hpp"

namespace stockade::admin_log {

class Report {
public:
    Report(const Chronicle& chronicle, const Sources& sources, const Content& content)
        : chronicle_(chronicle), sources_(sources), content_(content) {}

    /// Each history, then what is about them all, and last the summary.
    void tell(const AccountReceiver& receiver) const;
    void add_to(Json& json) const;

private:
    std::string label_of(SiteIndex site) const;
    AccountRow row_of(AccountRow::Kind kind, const Origin& origin, std::uint64_t step, std::string text) const;
    void add_rows(std::vector<AccountRow>& rows, const Happening& happening, const History& history) const;
    AccountSection section_of(const History& history) const;
    AccountSection section_of(std::string title, const Remarks& remarks) const;
    AccountSection script_errors_section() const;
    AccountSection summary() const;

    Json json_of(const Origin& origin) const;
    Json json_of(const History& history) const;
    Json json_of(const Remarks& remarks) const;
    Json json_of(const Incident& incident) const;

    const Chronicle& chronicle_;
    const Sources& sources_;
    const Content& content_;
};

}  // namespace stockade::admin_log
