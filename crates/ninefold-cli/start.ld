/* Gathers the code that `count` and `solve` run on a contest input. Linux maps a program 64 KiB at a time, as
   it is first touched, so start-up then costs the same however much other code there is. The patterns are
   parts of mangled names, and one that misses costs only speed. */
SECTIONS {
  /* What the patterns below would take in, and only help or a panic runs. */
  .text.rare : {
    *(.text.*gimli* .text.*addr2line* .text.*demangle* .text.*backtrace_rs*)
    *(.text.*clap_builder*output*)
  }
  .text.start : {
    *(.text.main .text.*ninefold4main* .text.*ninefold*commands*Cli* .text.*ninefold*commands*convention*)
    *(.text.*ninefold*commands*count* .text.*ninefold*commands*solve* .text.*ninefold*flags*)
    *(.text.*ninefold*input* .text.*ninefold*output* .text.*ninefold*target*)
    *(.text.*ninefold*progress* .text.*ninefold*sink* .text.*ninefold?words*)
    *(.text.*clap_builder*)
    *(.text.*ninefold?format* .text.*ninefold..format* .text.*ninefold?text* .text.*ninefold..text*)
    *(.text.*ninefold?stream* .text.*ninefold..stream* .text.*ninefold?scan* .text.*vectorize_avx*)
    *(.text.*memchr* .text.*fearless_simd*detect*)
    /* The standard library: generic code, then the part that comes compiled. */
    *(.text.*raw_vec* .text.*alloc..vec* .text.*from_iter* .text.*drop_in_place* .text.*5alloc4sync*)
    *(.text.*4core3str* .text.*4core4iter* .text.*core..iter..adapters* .text.*4core6option*)
    *(.text.*4core3ops* .text.*4core5error* .text.*core..any* .text.*T$u20$as*)
    *(.text._ZN3std* .text.*LT$std..io*)
    *(.text._R*)
  }
  /* Likewise for a batch of puzzles. */
  .text.solve : {
    *(.text.*ninefold?logic* .text.*ninefold..logic* .text.*ninefold?search* .text.*ninefold?model*)
    *(.text.*ninefold?batch* .text.*ninefold?reply* .text.*ninefold?report* .text.*serde*)
  }
} INSERT BEFORE .text;
