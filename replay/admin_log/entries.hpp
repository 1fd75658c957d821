// Admin logs as a stream of dated building lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "replay/admin_log/lexicon.hpp"

namespace stockade::admin_log {

enum class PersonIndex : std::uint32_t { nobody };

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
    std::uint64_t number = 0;  ///< among the entries, from 1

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

    const Person& operator[](PersonIndex person) const { return people[index_of(person)]; }
};

/// Sorted by their first headers. A pipe, or a file with no header, comes last. Throws InputError.
std::vector<std::filesystem::path> in_date_order(std::span<const std::filesystem::path> files);

class EntryReader {
public:
    using Receiver = std::function<void(const Entry&)>;

    EntryReader(Lexicon& lexicon, Sources& sources, Receiver receiver)
        : lexicon_(lexicon), sources_(sources), receiver_(std::move(receiver)) {}

    /// Throws InputError for a file with no header and no dated line. Nothing else in a file stops it.
    void read(InputFile file);

private:
    bool read_line(std::string_view text, std::uint64_t line);
    void add(Entry entry);
    PersonIndex person_of(const BuildingLine& line);

    Lexicon& lexicon_;
    Sources& sources_;
    Receiver receiver_;
    Clock clock_;
    std::uint64_t entries_ = 0;
    std::unordered_map<std::string, PersonIndex> people_by_id_;
    std::vector<Entry> latest_by_person_ = {{}};
    std::string key_;
};

}  // namespace stockade::admin_log
