#include "properties/coverage.hpp"

#include <algorithm>

namespace stockade {
namespace {

void add_files(Coverage::Files& all, const Coverage::Files& more) {
    for (const auto& [name, file] : more) {
        Coverage::File& known = all[name];
        for (const auto& [method, has_run] : file.methods) known.methods[method] |= has_run;
        for (const auto& [line, has_run] : file.lines) known.lines[line] |= has_run;
    }
}

void add_attempts(std::map<std::string, Coverage::Attempted>& all,
                  const std::map<std::string, Coverage::Attempted>& more) {
    for (const auto& [name, attempted] : more) {
        Coverage::Attempted& known = all[name];
        known = {known.has_run || attempted.has_run, std::max(known.refusal, attempted.refusal)};
    }
}

template <class Member>
Coverage::Tally tally_in(const Coverage::Files& files, Member member) {
    Coverage::Tally tally;
    for (const auto& [name, file] : files) {
        tally.total += (file.*member).size();
        tally.run += std::ranges::count_if(file.*member, [](const auto& each) { return each.second; });
    }
    return tally;
}

}  // namespace

void Coverage::add(const Coverage& other) {
    add_files(files, other.files);
    add_files(client_files, other.client_files);
    add_attempts(actions, other.actions);
    add_attempts(kits, other.kits);
}

Coverage::Tally method_tally(const Coverage::Files& files) { return tally_in(files, &Coverage::File::methods); }

Coverage::Tally line_tally(const Coverage::Files& files) { return tally_in(files, &Coverage::File::lines); }

Coverage::Tally tally_of(const std::map<std::string, Coverage::Attempted>& attempts) {
    const auto run = std::ranges::count_if(attempts, [](const auto& each) { return each.second.has_run; });
    return {static_cast<std::size_t>(run), attempts.size()};
}

}  // namespace stockade
