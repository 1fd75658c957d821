#include "replay/admin_log/import.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "formats/misdirected.hpp"
#include "replay/admin_log/file_order.hpp"

namespace stockade::admin_log {
namespace {

// Only the process that wrote the spool reads it, so a match is kept as its bytes, pointers and all.
static_assert(std::is_trivially_copyable_v<Match>);
constexpr std::string_view spool_name = "matches";

Diagnostic why_no_admin_log(const std::string& file) {
    try {
        refuse_misdirected(file, FileRole::admin_log);
    } catch (const InputError& error) {
        return error.diagnostic();
    }
    return {{file},
            R"(this is not an admin log: no line starts with "AdminLog started" or "12:34:56 | ")",
            "give the .ADM files from the server's profile folder, unpacked; -adminlog makes it write them"};
}

std::string how_to_log_building(const Sources& sources) {
    if (sources.logs_placing && sources.logs_building)
        return "the server does log placing and building, so give the logs of another time";
    return fmt::format("set {}{}{} in serverDZ.cfg, and restart the server; if that is done, nobody built at this time",
                       sources.logs_placing ? "" : "adminLogPlacement = 1;",
                       sources.logs_placing || sources.logs_building ? "" : " and ",
                       sources.logs_building ? "" : "adminLogBuildActions = 1;");
}

}  // namespace

Import::Import(const Content& content, const Stringtable& strings, Selection selection, LineFormats formats)
    : selection_(std::move(selection)),
      lexicon_(content, strings),
      matcher_([this](const Match& match) { keep(match); }),
      reader_(lexicon_, std::move(formats), sources_, [this](const Entry& entry) { matcher_.add(entry); }),
      script_errors_(content),
      spool_(folder_ / spool_name, std::ios::binary) {}

// What is wrong with a file is reported when it is tried as an admin log.
void Import::take_own_logs(std::vector<std::filesystem::path>& files, std::span<const std::filesystem::path> others) {
    if (!reader_.has_own_logs()) return;
    const Time start = start_of(files).value_or(0);
    const auto is_taken = [&](const std::filesystem::path& file) {
        try {
            return file != "-" && !is_fifo(file) && reader_.read_own_log(InputFile(file), start);
        } catch (const InputError&) {
            return false;
        }
    };
    std::erase_if(files, is_taken);
    std::ranges::for_each(others, is_taken);
}

void Import::read(std::vector<std::filesystem::path> admin_logs, std::span<const std::filesystem::path> script_logs,
                  std::span<const std::filesystem::path> other_logs) {
    take_own_logs(admin_logs, other_logs);
    for (const std::filesystem::path& path : in_date_order(admin_logs)) {
        std::optional<InputFile> file;
        try {
            file.emplace(path).peek(1);
        } catch (const InputError& error) {
            sources_.files.push_back(path.string());
            skip_file(error.diagnostic());
            continue;
        }
        read(std::move(*file));
    }
    if (sources_.files.empty()) script_errors_.keep_all();
    if (!script_logs.empty()) first_script_log_ = script_logs.front().string();
    for (const std::filesystem::path& path : script_logs) {
        try {
            script_errors_.read(InputFile(path), sources_.start.value_or(0));
        } catch (const InputError& error) {
            log_warning(error.diagnostic());
        }
    }
}

void Import::read(InputFile file) {
    STOCKADE_ASSERT(!spooled_);
    const FileKind kind = reader_.read(std::move(file));
    // A server that is stopped as it starts leaves an empty log, which is nobody's mistake.
    if (kind == FileKind::empty) skip_file(std::nullopt);
    if (kind == FileKind::other) skip_file(why_no_admin_log(sources_.files.back()));
}

void Import::skip_file(std::optional<Diagnostic> problem) {
    sources_.passed_over.push_back(static_cast<std::uint32_t>(sources_.files.size() - 1));
    if (problem) bad_files_.push_back(std::move(*problem));
}

void Import::keep(const Match& match) {
    const SiteIndex site = match.reading.site;
    if (site != SiteIndex::none && index_of(site) >= selected_sites_.size()) {
        if (index_of(site) >= label_limit) {
            throw InputError({}, fmt::format("the logs hold more than the limit of {} structures", label_limit),
                             "import fewer files at once");
        }
        STOCKADE_ASSERT(index_of(site) == selected_sites_.size());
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
    STOCKADE_ASSERT(!spooled_);
    reader_.finish();
    matcher_.finish();
    sources_.people.assign_aliases();
    if (!spool_.flush()) {
        throw InputError({folder_.path().string()}, "cannot write a temporary file",
                         "free some space, or set TMPDIR to another folder");
    }
    spooled_.emplace(folder_ / spool_name);
    script_errors_.finish();
    const bool are_all_bad = sources_.passed_over.size() == sources_.files.size() && !bad_files_.empty();
    log_warnings(std::span(bad_files_).subspan(are_all_bad ? 1 : 0));
    if (are_all_bad) throw InputError(bad_files_.front());
    require_something_to_tell();
}

void Import::require_something_to_tell() const {
    const auto is_selected = [&](const ScriptError& error) { return selection_.includes(error, sources_); };
    if (std::ranges::any_of(script_errors_.kept(), is_selected)) return;
    const SourceLocation where = {sources_.files.size() == 1 ? sources_.files.front() : ""};
    if (sources_.files.empty()) {
        throw InputError({first_script_log_}, "this is not an admin log, and no log holds a script error with a stack",
                         "add the server's .ADM files, or give its whole profile folder");
    }
    if (!sources_.start) {
        throw InputError(where, "the server wrote nothing to the admin log before it stopped",
                         "give the whole profile folder, which has the earlier and later logs");
    }
    if (building_lines_ == 0) {
        throw InputError(where, fmt::format("there is no building line in {}", counted(sources_.lines, "line")),
                         how_to_log_building(sources_));
    }
    if (selected_lines_ == 0) {
        throw InputError(where,
                         fmt::format("the selection matches none of {}", counted(building_lines_, "building line")),
                         "widen it, or leave it out to see every place, player and time");
    }
}

std::optional<Match> Import::next_match() {
    STOCKADE_ASSERT(spooled_.has_value());
    Match match;
    for (std::string_view bytes; (bytes = spooled_->read(sizeof match)).size() == sizeof match;) {
        std::memcpy(&match, bytes.data(), sizeof match);
        if (match.entry.meaning == nullptr) return match;
        // Nothing shows where such a line was written or by whom, so only its time can rule it out.
        if (match.entry.meaning->is_unknown_shape && selection_.includes(match.entry.origin.time, sources_))
            return match;
        const SiteIndex site = match.reading.site;
        if (site == SiteIndex::none && selection_.includes(match.entry, sources_)) return match;
        if (site == SiteIndex::none || !selected_sites_[index_of(site)]) continue;
        if (!sources_.first_structure) sources_.first_structure = match.centre ? match.centre : match.entry.position;
        return match;
    }
    return std::nullopt;
}

}  // namespace stockade::admin_log
