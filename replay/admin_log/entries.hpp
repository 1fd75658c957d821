// Admin logs as a stream of dated building lines.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "replay/admin_log/lexicon.hpp"
#include "replay/admin_log/line_formats.hpp"

namespace stockade::admin_log {

enum class PersonIndex : std::uint32_t { nobody };

/// The game writes the others for a player who is just leaving.
constexpr bool is_real_id(std::string_view id) { return !id.empty() && id != "Unknown" && id != "ERROR"; }

struct Person {
    std::string id;
    std::vector<std::string> names;  ///< the latest last

    std::string_view name() const { return names.empty() ? std::string_view() : names.back(); }
};

/// Where a line is, and who did it when.
struct Origin {
    std::uint32_t file = 0;
    PersonIndex person = PersonIndex::nobody;
    std::uint64_t line = 0;
    Time time = 0;
};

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
    std::vector<Person> people = {{}};
    std::uint64_t lines = 0;
    std::optional<Time> start;
    std::vector<std::uint32_t> passed_over;  ///< those of `files` that are empty, unreadable or no admin logs
    bool is_anonymised = false;

    // Which of the server's two settings some line shows to be on.
    bool logs_placing = false;
    bool logs_building = false;

    const Person& operator[](PersonIndex person) const { return people[index_of(person)]; }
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

    /// Nothing in a file stops it.
    FileKind read(InputFile file);

private:
    bool read_dated_line(std::string_view text);
    void add_building_line(const BuildingLine& line);
    void add_look_alike(std::uint64_t line);
    void add(Entry entry);
    bool is_echo(const Entry& first, const Entry& second) const;
    void pass_on_held();
    PersonIndex person_of(const BuildingLine& line);

    Lexicon& lexicon_;
    LineFormats formats_;
    Sources& sources_;
    Receiver receiver_;
    std::uint64_t line_ = 0;
    std::optional<Entry> held_;
    Clock clock_;
    std::uint64_t entries_ = 0;
    std::unordered_map<std::string, PersonIndex> people_by_id_;
    std::vector<Entry> latest_by_person_ = {{}};
    std::string key_;
};

}  // namespace stockade::admin_log
