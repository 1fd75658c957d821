#include "formats/config/stock.hpp"

#include "formats/config/parser.hpp"

namespace stockade::embedded {
extern const std::string_view stock_config_text;
extern const std::string_view stock_strings_text;
}  // namespace stockade::embedded

namespace stockade::config {

ConfigFile stock_config() {
    return parse_config({std::string(stock_file_name), std::string(embedded::stock_config_text)});
}

Stringtable stock_strings() {
    Stringtable strings;
    strings.read(std::string(embedded::stock_strings_text), std::string(stock_file_name));
    return strings;
}

}  // namespace stockade::config
