// Admin logs as a stream of dated building lines.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "replay/admin_log/lexicon.hpp"
#include "replay/admin_log/line_formats.hpp"
#include "replay/admin_log/people.hpp"

namespace stockade::admin_log {

/// A building line, or a header.
struct Entry {
    const Meaning* meaning = nullptr;  ///< null for a header
    Origin origin;
    std::optional<Point> position;
    bool has_height = true;  ///< if not, the position has that of the player's line before
    std::uint32_t format = games_format;
    std::uint64_t echo_line = 0;  ///< one beside it that tells of the same action in another format
    std::uint64_t number = 0;     ///< among the entries, from 1

    // The same player's building line before this one.
    std::uint64_t previous_number = 0;
    Time since_previous = day;
    bool stood_still = false;
};

/// What the files hold besides entries.
struct Sources {
    std::vector<std::string> files;
    People people;
    std::uint64_t lines = 0;
    std::optional<Time> start;
    std::vector<std::uint32_t> passed_over;  ///< those of `files` that are empty, unreadable or no admin logs
    std::optional<Point> first_structure;    ///< of those selected; known once a line that has a place is handed out

    // Which of the server's two settings some line shows to be on.
    bool logs_placing = false;
    bool logs_building = false;
};

enum class FileKind : std::uint8_t {
    admin_log,  ///< it has a header or a dated line
    empty,      ///< but for the game's banners
    other,
};

class EntryReader {
public:
    using Receiver = std::function<void(const Entry&)>;

    EntryReader(Lexicon& lexicon, LineFormats formats, Sources& sources, Receiver receiver)
        : lexicon_(lexicon), formats_(std::move(formats)), sources_(sources), receiver_(std::move(receiver)) {}

    /// Reads to the end, whatever the file holds.
    FileKind read(InputFile file);
    bool has_own_logs() const { return formats_.has_own_logs(); }
    /// Before any admin log: keeps the lines of a mod's own log, which later go among the others by their times. Until
    /// a line gives the date, it is that of `start`. False if no pattern matches a line of it.
    bool read_own_log(InputFile file, Time start);
    /// After the last file.
    void finish();

private:
    bool read_dated_line(std::string_view text);
    void add_own_lines(Time until);
    void add_building_line(const BuildingLine& line, Origin origin);
    void add_look_alike(const Origin& origin);
    void add(Entry entry);
    bool is_echo(const Entry& first, const Entry& second) const;
    void flush_held();
    Origin origin_of(std::uint64_t line) const;

    Lexicon& lexicon_;
    LineFormats formats_;
    Sources& sources_;
    Receiver receiver_;
    std::uint64_t line_ = 0;
    std::optional<Entry> held_;
    std::multimap<Time, std::pair<Origin, std::string>> own_lines_;
    Clock clock_;
    std::uint64_t entries_ = 0;
    std::vector<Entry> latest_by_person_;
};

}  // namespace stockade::admin_log
