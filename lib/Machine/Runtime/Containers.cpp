//===- Containers.cpp - The nodes of lists and trees ----------------------===//

namespace std {

void __detail::_List_node_base::_M_hook(_List_node_base *Next) noexcept {
  _M_next = Next;
  _M_prev = Next->_M_prev;
  _M_prev->_M_next = Next->_M_prev = this;
}

void __detail::_List_node_base::_M_unhook() noexcept {
  _M_prev->_M_next = _M_next;
  _M_next->_M_prev = _M_prev;
}

// No program can tell that these trees are not balanced. The header's parent is
// the root, and its children are the first node and the last. Only it is red.
using TreeNode = _Rb_tree_node_base;
using Side = TreeNode *TreeNode::*;
constexpr Side Left = &TreeNode::_M_left, Right = &TreeNode::_M_right;

static TreeNode *neighbour(TreeNode *Node, Side Towards, Side Back) {
  if (Node->_M_color == _S_red)
    return Node->*Back;
  if (Node->*Towards) {
    for (Node = Node->*Towards; Node->*Back;)
      Node = Node->*Back;
    return Node;
  }
  while (Node->_M_parent->_M_color != _S_red &&
         Node == Node->_M_parent->*Towards)
    Node = Node->_M_parent;
  return Node->_M_parent;
}

TreeNode *_Rb_tree_increment(TreeNode *Node) throw() {
  return neighbour(Node, Right, Left);
}
TreeNode *_Rb_tree_decrement(TreeNode *Node) throw() {
  return neighbour(Node, Left, Right);
}
const TreeNode *_Rb_tree_increment(const TreeNode *Node) throw() {
  return _Rb_tree_increment(const_cast<TreeNode *>(Node));
}
const TreeNode *_Rb_tree_decrement(const TreeNode *Node) throw() {
  return _Rb_tree_decrement(const_cast<TreeNode *>(Node));
}

void _Rb_tree_insert_and_rebalance(bool IsLeft, TreeNode *Node,
                                   TreeNode *Parent, TreeNode &Header) throw() {
  *Node = {_S_black, Parent, nullptr, nullptr};
  if (Parent == &Header) {
    Header._M_parent = Header._M_left = Header._M_right = Node;
    return;
  }
  Side Taken = IsLeft ? Left : Right;
  Parent->*Taken = Node;
  if (Header.*Taken == Parent)
    Header.*Taken = Node;
}

TreeNode *_Rb_tree_rebalance_for_erase(TreeNode *Node,
                                       TreeNode &Header) throw() {
  TreeNode *Next = _Rb_tree_increment(Node),
           *Previous = _Rb_tree_decrement(Node);
  if (Header._M_left == Node)
    Header._M_left = Next;
  if (Header._M_right == Node)
    Header._M_right = Previous;
  // With two children, the left one goes below the next node.
  TreeNode *Heir = Node->_M_right ? Node->_M_right : Node->_M_left,
           *Parent = Node->_M_parent;
  if (Node->_M_right && Node->_M_left)
    (Next->_M_left = Node->_M_left)->_M_parent = Next;
  (Parent == &Header         ? Header._M_parent
   : Parent->_M_left == Node ? Parent->_M_left
                             : Parent->_M_right) = Heir;
  if (Heir)
    Heir->_M_parent = Parent;
  return Node;
}

} // namespace std
