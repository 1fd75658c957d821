// Whether a name in a line, which is in the server's language, is that of a class or a part.
#pragma once

#include <string>
#include <string_view>

#include "formats/mod/stringtable.hpp"

namespace stockade::admin_log {

class DisplayName {
public:
    DisplayName(std::string_view text, const Stringtable& strings);

    /// `title` is a part's `name`: a text, or a key of the stringtable.
    bool is_title(std::string_view title) const;
    /// Knows the stock classes in English and Russian, and any whose key or English name follows from the class name.
    bool is_class(std::string_view name) const;

private:
    std::string plain_;
    const Stringtable& strings_;
};

}  // namespace stockade::admin_log
