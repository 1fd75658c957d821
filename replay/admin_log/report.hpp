// A chronicle, for an admin and for a script.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "replay/admin_log/chronicle.hpp"

namespace stockade::admin_log {

class Report {
public:
    Report(const Chronicle& chronicle, const Sources& sources, const Content& content)
        : chronicle_(chronicle), sources_(sources), content_(content) {}

    /// Safe for a terminal. It comes in pieces, since a year's logs make a long report.
    void write_text(const std::function<void(std::string_view)>& write) const;
    void add_to(Json& json) const;

private:
    std::string place_of(const Origin& origin) const;
    std::string deed_of(const Happening& happening, const StructureType& type) const;
    std::string label_of(const Remark& remark) const;
    void append_happening(std::string& text, const Happening& happening, const StructureType& type) const;
    std::string history_text(SiteIndex site, const History& history) const;
    std::string remarks_text(std::string_view title, const Remarks& remarks) const;
    std::string summary_text() const;
    Json json_of(const Origin& origin) const;
    Json json_of(const History& history) const;
    Json json_of(const Remarks& remarks) const;

    const Chronicle& chronicle_;
    const Sources& sources_;
    const Content& content_;
};

}  // namespace stockade::admin_log
