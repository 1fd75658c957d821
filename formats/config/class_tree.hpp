// Configs merged as the game merges them: a reopened class takes new members, a value replaces, `+=` appends, `-=`
// removes, and a class finds what it lacks in its parent.
#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/config/config_file.hpp"
#include "formats/config/name_map.hpp"

namespace stockade::config {

constexpr std::size_t ancestors_max = 1024;

/// A class, a value or an array.
class Entry {
public:
    std::string_view name() const { return name_; }
    /// Where it was last defined.
    const Place& place() const { return node_->place; }
    /// Where it was first defined.
    const Place& origin() const { return first_node_->place; }
    bool is_class() const { return kind_ == Node::Kind::definition; }
    /// Whether a judged config defined or reopened it.
    bool is_judged() const { return is_judged_; }

    /// Empty unless this is a value.
    std::string_view text() const { return kind_ == Node::Kind::value ? node_->text : std::string_view(); }

    /// Null for a class with no parent, or with one that no config defines.
    const Entry* parent() const { return parent_; }
    std::string_view parent_name() const { return parent_name_; }

    /// Of a value or an array: what it was last set to with `=`, and what that replaced, earliest first.
    const Node& definition() const { return *first_node_; }
    const std::vector<const Node*>& replaced() const { return replaced_; }
    /// Without those that it inherits.
    const std::vector<Entry*>& own_members() const { return members_; }

    /// The member of that name, own or inherited; null if there is none.
    const Entry* find(std::string_view name) const;
    /// The class at the end of a path of members, or else an empty class.
    const Entry& at(std::initializer_list<std::string_view> path) const;
    /// The member classes, inherited ones first.
    std::vector<const Entry*> classes() const;
    /// The elements of the array of that name, with those that it inherits and extends.
    std::vector<const Node*> elements(std::string_view name) const;
    /// Whether that array begins with an `=`, here or in a known ancestor, and not only with a `+=`.
    bool is_whole_array(std::string_view name) const;

private:
    friend class ClassTree;

    Entry* own(std::string_view name) const;

    std::string_view name_;
    Node::Kind kind_ = Node::Kind::declaration;
    bool is_judged_ = false;
    const Node* first_node_ = nullptr;
    const Node* node_ = nullptr;
    const Node* written_in_ = nullptr;  ///< the body that last gave it a value
    std::vector<const Node*> pieces_;   ///< of an array, in order

    std::vector<const Node*> replaced_;
    std::string_view parent_name_;
    const Entry* parent_ = nullptr;
    Entry* enclosing_ = nullptr;
    std::vector<Entry*> members_;
    std::unique_ptr<NameMap<Entry*>> index_;  ///< only where a search of `members_` would be slow
};

class ClassTree {
public:
    ClassTree();

    /// Merges a config over those before it, and adds its warnings to `warnings`. The tree views `file`.
    void add(const ConfigFile& file, bool is_judged, std::vector<Diagnostic>& warnings);

    /// Finds every parent, once all is added, and returns the outermost class. A cycle is an InputError.
    const Entry& link(std::vector<Diagnostic>& warnings);
    const Entry& link() {
        std::vector<Diagnostic> unread;
        return link(unread);
    }
    /// On forms that are sound as far as we know, but whose reading by the game could not be confirmed.
    const std::vector<Diagnostic>& notes() const { return notes_; }
    const std::vector<Slip>& slips() const { return slips_; }
    const Entry& root() const { return entries_.front(); }

private:
    Entry& member(Entry& owner, std::string_view name);
    const Entry* heir_of(const Entry& entry) const;
    /// Warns if the game may read `node` otherwise than we do. Returns whether it is to be applied.
    bool admit(Entry& entry, const Node& node, std::vector<Diagnostic>& remarks);
    static void check_extensions(const Entry& owner, std::vector<Diagnostic>& remarks);
    static void apply(Entry& entry, const Node& node);
    static const Entry* find_parent(const Entry& entry);
    static void check_ancestry(const Entry& entry);

    std::deque<Entry> entries_;
    NameMap<std::vector<const Entry*>> heirs_;  ///< by the name of the parent
    std::vector<Diagnostic> notes_;
    std::vector<Slip> slips_;
};

}  // namespace stockade::config
