#include "replay/admin_log/import.hpp"

#include <cstring>
#include <type_traits>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

// Only the process that wrote the spool reads it, so a match is kept as its bytes, pointers and all.
static_assert(std::is_trivially_copyable_v<Match>);
constexpr std::string_view spool_name = "matches";

}  // namespace

Import::Import(const Content& content, const Stringtable& strings, Selection selection)
    : selection_(std::move(selection)),
      lexicon_(content, strings),
      matcher_([this](const Match& match) { keep(match); }),
      reader_(lexicon_, sources_, [this](const Entry& entry) { matcher_.add(entry); }),
      spool_(folder_ / spool_name, std::ios::binary) {}

void Import::read(InputFile file) { reader_.read(std::move(file)); }

void Import::keep(const Match& match) {
    const SiteIndex site = match.reading.site;
    if (site != SiteIndex::none && index_of(site) >= selected_sites_.size()) {
        if (index_of(site) >= label_limit) {
            throw InputError({}, fmt::format("the logs hold more than the limit of {} structures", label_limit),
                             "import fewer files at once");
        }
        selected_sites_.push_back(false);
    }
    if (match.entry.meaning != nullptr) {
        ++building_lines_;
        const bool is_included = selection_.includes(match.entry, sources_);
        if (is_included) ++selected_lines_;
        if (is_included && site != SiteIndex::none) selected_sites_[index_of(site)] = true;
    }
    if (selection_.is_over_by(match.entry.origin.time, sources_)) return;
    spool_.write(reinterpret_cast<const char*>(&match), sizeof match);
}

void Import::finish_reading() {
    matcher_.finish();
    if (!spool_.flush()) {
        throw InputError({folder_.path()}, "cannot write a temporary file",
                         "free some space, or set TMPDIR to another folder");
    }
    spooled_.emplace(folder_ / spool_name);
    const SourceLocation where = {sources_.files.size() == 1 ? sources_.files.front() : ""};
    if (building_lines_ == 0) {
        throw InputError(
            where, fmt::format("there is no building line in {}", counted(sources_.lines, "line")),
            "set adminLogPlacement = 1; and adminLogBuildActions = 1; in serverDZ.cfg, and restart the server");
    }
    if (selected_lines_ == 0) {
        throw InputError(where,
                         fmt::format("the selection matches none of {}", counted(building_lines_, "building line")),
                         "widen it, or leave it out to see every place, player and time");
    }
}

void Import::anonymise() {
    for (std::size_t person = 1; person < sources_.people.size(); ++person) {
        sources_.people[person] = {.id = fmt::format("id{}", person), .names = {fmt::format("Player{}", person)}};
    }
    for (std::size_t file = 0; file < sources_.files.size(); ++file)
        sources_.files[file] = fmt::format("log{}.ADM", file + 1);
}

std::optional<Match> Import::next_match() {
    Match match;
    for (std::string_view bytes; (bytes = spooled_->read(sizeof match)).size() == sizeof match;) {
        std::memcpy(&match, bytes.data(), sizeof match);
        if (match.entry.meaning == nullptr) return match;
        const SiteIndex site = match.reading.site;
        if (site != SiteIndex::none ? selected_sites_[index_of(site)] : selection_.includes(match.entry, sources_))
            return match;
    }
    return std::nullopt;
}

}  // namespace stockade::admin_log
