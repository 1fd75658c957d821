#include "enforce/syntax/names.hpp"

#include <bit>
#include <functional>
#include <string>
#include <utility>

#include "base/assert.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t shared_bytes_min = 256;

// The hash only finds a bucket: no name's number depends on it.
std::uint32_t hash_of_text(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
}

}  // namespace

Names::Names() : buckets_(512) {
    for (const std::string_view word : fixed_words) intern(word);
    STOCKADE_ASSERT(size() == fixed_words.size());
}

Names::Names(const Names& other) : texts_(other.texts_), buckets_(other.buckets_) {}

std::size_t Names::bucket_of(std::string_view text, std::uint32_t hash) const {
    STOCKADE_DEBUG_ASSERT(std::has_single_bit(buckets_.size()) && texts_.size() < buckets_.size());
    const std::size_t mask = buckets_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        const Bucket& bucket = buckets_[at];
        if (bucket.position == 0 || (bucket.hash == hash && texts_[bucket.position - 1] == text)) return at;
    }
}

std::optional<Name> Names::find(std::string_view text) const {
    const std::uint32_t position = buckets_[bucket_of(text, hash_of_text(text))].position;
    return position == 0 ? std::nullopt : std::optional(static_cast<Name>(position - 1));
}

Name Names::intern(std::string_view text) {
    const std::uint32_t hash = hash_of_text(text);
    Bucket& bucket = buckets_[bucket_of(text, hash)];
    if (bucket.position != 0) return static_cast<Name>(bucket.position - 1);

    char* const kept = allocate(text.size());
    std::ranges::copy(text, kept);
    return add({kept, text.size()}, hash, bucket);
}

Name Names::concatenate(Name left, Name right) {
    const std::string_view start = (*this)[left];
    const std::string_view end = (*this)[right];
    const std::size_t size = start.size() + end.size();
    if (start.data() + start.size() != spare_.data() || end.size() > spare_.size()) {
        const std::string whole = std::string(start).append(end);
        if (size < shared_bytes_min || find(whole)) return intern(whole);
        const std::span<char> room(allocate(size + size / 4), size + size / 4);
        std::ranges::copy(whole, room.begin());
        spare_ = room.subspan(size);
    } else {
        std::ranges::copy(end, spare_.begin());
        spare_ = spare_.subspan(end.size());
    }
    const std::string_view text(spare_.data() - size, size);
    const std::uint32_t hash = hash_of_text(text);
    Bucket& bucket = buckets_[bucket_of(text, hash)];
    return bucket.position != 0 ? static_cast<Name>(bucket.position - 1) : add(text, hash, bucket);
}

// One byte more keeps each text from ending where another begins, and gives the empty text an address.
char* Names::allocate(std::size_t size) {
    bytes_ += size + 1;
    return static_cast<char*>(storage_.allocate(size + 1, 1));
}

Name Names::add(std::string_view text, std::uint32_t hash, Bucket& bucket) {
    STOCKADE_DEBUG_ASSERT(bucket.position == 0);
    texts_.push_back(text);
    bytes_ += sizeof(std::string_view) + 2 * sizeof(Bucket);
    bucket = {hash, static_cast<std::uint32_t>(texts_.size())};
    if (2 * texts_.size() > buckets_.size()) grow();
    return static_cast<Name>(texts_.size() - 1);
}

void Names::grow() {
    const std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()));
    for (const Bucket& bucket : old) {
        if (bucket.position != 0) buckets_[bucket_of(texts_[bucket.position - 1], bucket.hash)] = bucket;
    }
}

}  // namespace stockade::enforce
