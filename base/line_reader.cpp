#include "base/line_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade {

LineReader::LineReader(InputFile file, LongLines long_lines) : file_(std::move(file)), long_lines_(long_lines) {}

SourceLocation LineReader::where() const { return line_of_stream(name(), line_number_); }

std::optional<std::string_view> LineReader::next() {
    if (position_ == buffer_.size() && !refill()) return std::nullopt;
    if (std::exchange(after_return_, false) && buffer_[position_] == '\n') ++position_;
    if (position_ == buffer_.size() && !refill()) return std::nullopt;
    ++line_number_;

    bool too_long = false;
    std::size_t end = find_line_end();
    for (bool more = true; more && end == buffer_.size(); end = find_line_end()) {
        if (end - position_ > line_bytes_max) {
            refuse_long_line_unless_skipped();
            too_long = true;
            position_ = end;
        }
        more = refill();
    }
    const std::string_view line = std::string_view(buffer_).substr(position_, end - position_);
    after_return_ = end < buffer_.size() && buffer_[end] == '\r';
    position_ = std::min(end + 1, buffer_.size());
    if (file_.first_invalid() < bytes_before_buffer_ + end && !std::exchange(has_warned_, true))
        file_.warn_of_invalid_line(line_number_);

    if (too_long || line.size() > line_bytes_max) {
        refuse_long_line_unless_skipped();
        return "";
    }
    return line;
}

std::size_t LineReader::find_line_end() {
    if (next_line_feed_ < position_) next_line_feed_ = buffer_.find('\n', position_);
    if (next_return_ < position_) next_return_ = buffer_.find('\r', position_);
    return std::min({next_line_feed_, next_return_, buffer_.size()});
}

bool LineReader::refill() {
    STOCKADE_DEBUG_ASSERT(position_ <= buffer_.size());
    bytes_before_buffer_ += position_;
    buffer_.erase(0, std::exchange(position_, 0));
    const std::size_t held = buffer_.size();
    while (buffer_.size() == held && file_.append_to(buffer_)) continue;
    next_line_feed_ = buffer_.find('\n');
    next_return_ = buffer_.find('\r');
    return buffer_.size() > held;
}

void LineReader::refuse_long_line_unless_skipped() const {
    if (long_lines_ == LongLines::skip) return;
    throw InputError(where(), fmt::format("the line is longer than the limit of {} KiB", line_bytes_max >> 10),
                     "check that it is the right file, or break the line");
}

}  // namespace stockade
