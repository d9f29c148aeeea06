//===- Runtime.td - Endings, and the C++ runtime -----------*- tablegen -*-===//

def Endings : Group<"Functions that do not return">;

let Under = Endings in {
  defm "" : Model<["__assert_fail", "__assert_perror_fail", "__assert",
    "__assert2", "__assert_rtn", "__assert_func", "__aeabi_assert", "_assert",
    "_wassert", "g_assertion_message_expr", "__refute_require_failed",
    "_ZSt21__glibcxx_assert_failPKciS0_S0_"], ".:", [(FailAssert)]>;
  defm "" : Model<["abort", "_ZSt9terminatev"], ".:", [(Abort)]>;
  defm "" : Model<["exit", "_exit", "_Exit", "quick_exit", "longjmp", "_longjmp",
    "siglongjmp", "__longjmp_chk", "pthread_exit", "__refute_leave"], ".:",
    [(Exit)]>;
}

def Runtime : Group<"The C++ runtime">;

let Under = Runtime in {
  defm "" : Model<["__cxa_throw"], ".:pp", [(Throw A0, A1)]>;
  defm "" : Model<["__cxa_rethrow"], ".:", [(Rethrow)]>;
  defm "" : Model<["__cxa_begin_catch"], "p:p", [(Returns (Catch A0))]>;
  defm "" : Model<["__cxa_get_exception_ptr"], "p:p",
    [(Returns (Catch A0, 0))]>;
  defm "" : Model<["__cxa_end_catch"], ".:", [(EndCatch)]>;
  // A local static is initialised if the first byte of its guard is zero.
  defm "" : Model<["__cxa_guard_acquire"], "i:p",
    [(Waits), (Returns (Equal (Load A0, 1), 0))]>;
  defm "" : Model<["__cxa_guard_release"], ".:p", [(Store (Bytes A0, 1), 1)]>;
  defm "" : Model<["__cxa_guard_abort", "__cxa_free_exception"], ".:">;
  defm "" : Model<["__cxa_atexit"], "i:", [(Returns (Unknown -1, 0))]>;
  defm "" : Model<["qsort", "qsort_r",
    "_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_",
    "_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_",
    "_ZNSt8__detail15_List_node_base7_M_hookEPS0_",
    "_ZNSt8__detail15_List_node_base9_M_unhookEv",
    "_ZNSt8__detail15_List_node_base10_M_reverseEv",
    "_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_",
    "_ZNSt8__detail15_List_node_base4swapERS0_S1_"], ".:", [(Rearranges)]>;
}

// What a front end calls in place of something that it does not model.
defm "" : Model<["__refute_value"], ".:">;
defm "" : Model<["__refute_overwrite"], ".:p", [(Write A0)]>;

// The kinds of the `model` option.
defm "" : Model<["model-source"], ".:", [(Outside)]>;
defm "" : Model<["model-pure"], ".:", [(Pure)]>;
defm "" : Model<["model-inert"], ".:">;
defm "" : Model<["model-assert-handler"], ".:", [(FailAssert)]>;
