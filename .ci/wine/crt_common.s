# The rest of that runtime: the entry point of a DLL, stack probes, and thread-local storage.
    .intel_syntax noprefix
    .text
    .globl _DllMainCRTStartup, __chkstk
_DllMainCRTStartup:
    mov eax, 1
    ret
__chkstk:
    push rcx
    push rax
    lea rcx, [rsp + 24]
1:  cmp rax, 4096
    jb 2f
    sub rcx, 4096
    test [rcx], rcx
    sub rax, 4096
    jmp 1b
2:  sub rcx, rax
    test [rcx], rcx
    pop rax
    pop rcx
    ret
    .data
    .globl _tls_index, _fltused, "??_7type_info@@6B@"
    .p2align 3
_tls_index: .quad 0
_fltused: .quad 0
"??_7type_info@@6B@": .quad 0
    .section .tls,"dw"
    .p2align 4
tls_start: .quad 0, 0
    .section .tls$ZZZ,"dw"
tls_end: .quad 0
    .section .CRT$XLA,"dr"
    .p2align 3
xl_a: .quad 0
    .section .CRT$XLZ,"dr"
    .p2align 3
    .quad 0
    .section .rdata$T,"dr"
    .globl _tls_used
    .p2align 3
_tls_used: .quad tls_start, tls_end, _tls_index, xl_a + 8
    .long 0, 0
