// `stringtable.csv`: what players read in place of a `$STR_` key, in each language.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace stockade {

class Stringtable {
public:
    /// Adds the rows of a file, over any with the same keys. Throws InputError.
    void read(std::string bytes, const std::string& file);

    /// Every translation of a name such as `$STR_Wall`, the English one first; none if it is no known key.
    std::span<const std::string> translations_of(std::string_view name) const;
    /// The English text of a key, or else the name as it is.
    std::string english(std::string_view name) const;

private:
    std::unordered_map<std::string, std::vector<std::string>> rows_;  // by the key in lower case
};

}  // namespace stockade
