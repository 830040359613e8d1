//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Operands stand in Go's order, with the destination last. A loop's final round is
// partial: a mask keeps it from reading or writing past the end, so it needs no code of its own.

// LANES sets the mask k to the lowest min(left, 64) lanes. It changes AX and DX.
#define LANES(left, k) \
	MOVQ    $64, DX   \
	CMPQ    left, DX  \
	CMOVQLT left, DX  \
	MOVQ    $-1, AX   \
	BZHIQ   DX, AX, AX \
	KMOVQ   AX, k

// The bytes 0 to 63.
DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA counting<>+32(SB)/8, $0x2726252423222120
DATA counting<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA counting<>+48(SB)/8, $0x3736353433323130
DATA counting<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL counting<>(SB), RODATA|NOPTR, $64

// PACK appends the words of Z0 that K1 picks to those at R8, and their numbers in Y1 to those at R9. BX counts them.
#define PACK \
	VPCOMPRESSQ.Z Z0, K1, Z0      \
	VPCOMPRESSD.Z Y1, K1, Y1      \
	VMOVDQU64     Z0, (R8)(BX*8)  \
	VMOVDQU       Y1, (R9)(BX*4)  \
	KMOVB         K1, AX          \
	POPCNTL       AX, AX          \
	ADDQ          AX, BX

// TAKE_LOWEST clears the lowest bit of each word of Z0, and puts its number in Y3. Z6 is -1.
#define TAKE_LOWEST \
	VPADDQ   Z6, Z0, Z2 \
	VPANDNQ  Z2, Z0, Z3 \
	VPANDQ   Z2, Z0, Z0 \
	VPOPCNTQ Z3, Z3     \
	VPMOVQD  Z3, Y3     \
	VPADDD   Y1, Y3, Y3

// func ListCommon(list []int32, a, b []uint64, first int32) int
//
// Most words of an intersection are empty, so it first packs the others together on the stack, each
// with the number of its bit 0. A round then takes the lowest bit off every word, and packs those
// that have more. Unlike a loop over each word's bits, that leaves few branches to mispredict.
// The frame holds MaxCommonWords + 8 words, and as many numbers.
TEXT ·ListCommon(SB), 0, $3168-88
	MOVQ a_base+24(FP), SI
	MOVQ a_len+32(FP), CX
	MOVQ b_base+48(FP), DI
	LEAQ 0(SP), R8                 // the packed words
	LEAQ 2112(SP), R9              // their numbers
	XORQ BX, BX                    // how many are packed

	MOVL         first+72(FP), AX
	VPBROADCASTD AX, Y4
	VPMOVZXBD    counting<>(SB), Y5
	VPSLLD       $6, Y5, Y5
	VPADDD       Y5, Y4, Y4        // the numbers of the next eight words
	MOVL         $512, AX
	VPBROADCASTD AX, Y5

	SUBQ $8, CX
	JLT  last

pack:
	VMOVDQU64     (SI), Z0
	VPANDQ        (DI), Z0, Z0
	VPTESTMQ      Z0, Z0, K1
	VMOVDQA       Y4, Y1
	PACK
	VPADDD        Y5, Y4, Y4
	ADDQ          $64, SI
	ADDQ          $64, DI
	SUBQ          $8, CX
	JGE           pack

last:
	ADDQ        $8, CX
	LANES(CX, K2)
	VMOVDQU64.Z (SI), K2, Z0
	VPANDQ.Z    (DI), Z0, K2, Z0
	VPTESTMQ    Z0, Z0, K1
	VMOVDQA     Y4, Y1
	PACK
	MOVQ        list_base+0(FP), DI
	XORQ        CX, CX             // how many are listed
	VPTERNLOGQ  $0xFF, Z6, Z6, Z6
	CMPQ        BX, $8
	JLE         few

round:
	// Words of 0 pad the last eight, and what they put in the list is written over.
	VPXORQ    Z0, Z0, Z0
	VMOVDQU64 Z0, (R8)(BX*8)
	LEAQ      (DI)(CX*4), R10
	ADDQ      BX, CX
	MOVQ      BX, R11
	XORQ      SI, SI
	XORQ      BX, BX

eight:
	VMOVDQU64 (R8)(SI*8), Z0
	VMOVDQU   (R9)(SI*4), Y1
	TAKE_LOWEST
	VMOVDQU   Y3, (R10)(SI*4)
	VPTESTMQ  Z0, Z0, K1
	PACK
	ADDQ      $8, SI
	CMPQ      SI, R11
	JLT       eight
	CMPQ      BX, $8
	JGT       round

few:
	// The rest fit in a register.
	TESTQ       BX, BX
	JZ          done
	LANES(BX, K1)
	VMOVDQU64.Z (R8), K1, Z0
	VMOVDQU     (R9), Y1

lowest:
	TAKE_LOWEST
	VPCOMPRESSD.Z Y3, K1, Y3
	VMOVDQU       Y3, (DI)(CX*4)
	KMOVB         K1, AX
	POPCNTL       AX, AX
	ADDQ          AX, CX
	VPTESTMQ      Z0, Z0, K1
	KORTESTB      K1, K1
	JNZ           lowest

done:
	MOVQ CX, ret+80(FP)
	VZEROUPPER
	RET

// func FirstCommonWord(a, b, c []uint64) int
TEXT ·FirstCommonWord(SB), NOSPLIT, $0-80
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DI
	MOVQ c_base+48(FP), R8
	XORQ BX, BX

	SUBQ $8, CX
	JLT  last

search:
	VMOVDQU64 (SI)(BX*8), Z0
	VPANDQ    (DI)(BX*8), Z0, Z0
	VPTESTMQ  (R8)(BX*8), Z0, K1
	KORTESTB  K1, K1
	JNZ       found
	ADDQ      $8, BX
	SUBQ      $8, CX
	JGE       search

last:
	ADDQ        $8, CX
	LANES(CX, K2)
	VMOVDQU64.Z (SI)(BX*8), K2, Z0
	VPANDQ.Z    (DI)(BX*8), Z0, K2, Z0
	VPTESTMQ    (R8)(BX*8), Z0, K2, K1
	KORTESTB    K1, K1
	JNZ         found
	MOVQ        $-1, ret+72(FP)
	VZEROUPPER
	RET

found:
	KMOVB  K1, AX
	TZCNTL AX, AX
	ADDQ   AX, BX
	MOVQ   BX, ret+72(FP)
	VZEROUPPER
	RET

// func UniteRows(union, first *[4]uint64, rows []int32)
TEXT ·UniteRows(SB), NOSPLIT, $0-40
	MOVQ    union+0(FP), DI
	MOVQ    first+8(FP), R8
	MOVQ    rows_base+16(FP), SI
	MOVQ    rows_len+24(FP), CX
	VMOVDQU (DI), Y0
	VPXOR   Y1, Y1, Y1
	SUBQ    $4, CX
	JLT     last

four:
	MOVL (SI), AX
	MOVL 4(SI), BX
	MOVL 8(SI), DX
	MOVL 12(SI), R9
	SHLQ $5, AX
	SHLQ $5, BX
	SHLQ $5, DX
	SHLQ $5, R9

	// 0xFE is the OR of three operands.
	VMOVDQU    (R8)(AX*1), Y2
	VPTERNLOGQ $0xFE, (R8)(BX*1), Y2, Y0
	VMOVDQU    (R8)(DX*1), Y3
	VPTERNLOGQ $0xFE, (R8)(R9*1), Y3, Y1
	ADDQ       $16, SI
	SUBQ       $4, CX
	JGE        four

last:
	ADDQ $4, CX
	JZ   done

one:
	MOVL (SI), AX
	SHLQ $5, AX
	VPOR (R8)(AX*1), Y0, Y0
	ADDQ $4, SI
	DECQ CX
	JNZ  one

done:
	VPOR    Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	VZEROUPPER
	RET

// func SumVectors(digits *[4][4]uint64, first *[4]uint64, count, stride int)
TEXT ·SumVectors(SB), NOSPLIT, $0-32
	MOVQ  digits+0(FP), DI
	MOVQ  first+8(FP), SI
	MOVQ  count+16(FP), CX
	MOVQ  stride+24(FP), DX
	SHLQ  $5, DX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

add:
	// Each digit is a half adder, whose carry goes to the next.
	VPAND   (SI), Y0, Y4
	VPXOR   (SI), Y0, Y0
	VPAND   Y4, Y1, Y5
	VPXOR   Y4, Y1, Y1
	VPAND   Y5, Y2, Y4
	VPXOR   Y5, Y2, Y2
	VPOR    Y4, Y3, Y3
	ADDQ    DX, SI
	DECQ    CX
	JNZ     add
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET

// func AddSums(counts []int64, masks []uint64, digits *[4]uint64)
TEXT ·AddSums(SB), NOSPLIT, $0-56
	MOVQ         counts_base+0(FP), DI
	MOVQ         masks_base+24(FP), SI
	MOVQ         masks_len+32(FP), CX
	MOVQ         digits+48(FP), AX
	VPBROADCASTQ (AX), Z4
	VPBROADCASTQ 8(AX), Z5
	VPBROADCASTQ 16(AX), Z6
	VPBROADCASTQ 24(AX), Z7

add:
	LANES(CX, K1)
	VMOVDQU64.Z (SI), K1, Z0

	// Horner's rule, from the highest digit.
	VPANDQ    Z7, Z0, Z1
	VPOPCNTQ  Z1, Z1
	VPANDQ    Z6, Z0, Z2
	VPOPCNTQ  Z2, Z2
	VPADDQ    Z1, Z1, Z1
	VPADDQ    Z2, Z1, Z1
	VPANDQ    Z5, Z0, Z2
	VPOPCNTQ  Z2, Z2
	VPADDQ    Z1, Z1, Z1
	VPADDQ    Z2, Z1, Z1
	VPANDQ    Z4, Z0, Z2
	VPOPCNTQ  Z2, Z2
	VPADDQ    Z1, Z1, Z1
	VPADDQ    Z2, Z1, Z1
	VPADDQ    (DI), Z1, K1, Z1
	VMOVDQU64 Z1, K1, (DI)
	ADDQ      $64, SI
	ADDQ      $64, DI
	SUBQ      $8, CX
	JGT       add
	VZEROUPPER
	RET

// func ListBytes(list []uint32, data []byte, wanted byte, first uint32) int
TEXT ·ListBytes(SB), NOSPLIT, $0-64
	MOVQ         list_base+0(FP), DI
	MOVQ         data_base+24(FP), SI
	MOVQ         data_len+32(FP), CX
	MOVBLZX      wanted+48(FP), AX
	VPBROADCASTB AX, Z4
	MOVL         first+52(FP), AX
	VPBROADCASTD AX, Z5            // the number of the block's first byte
	MOVL         $64, AX
	VPBROADCASTD AX, Z6
	VMOVDQU8     counting<>(SB), Z7
	XORQ         BX, BX            // how many are listed

block:
	LANES(CX, K2)
	VPCMPEQB      (SI), Z4, K2, K1
	VPCOMPRESSB.Z Z7, K1, Z0
	KMOVQ         K1, AX
	POPCNTQ       AX, AX
	LEAQ          (DI)(BX*4), R8
	ADDQ          AX, BX

sixteen:
	VPMOVZXBD X0, Z1
	VPADDD    Z5, Z1, Z1
	VMOVDQU32 Z1, (R8)
	VALIGND   $4, Z0, Z0, Z0
	ADDQ      $64, R8
	SUBQ      $16, AX
	JGT       sixteen

	VPADDD Z6, Z5, Z5
	ADDQ   $64, SI
	SUBQ   $64, CX
	JGT    block
	MOVQ   BX, ret+56(FP)
	VZEROUPPER
	RET

// func MarkCells(words []uint64, cells []uint16, offset int)
TEXT ·MarkCells(SB), NOSPLIT, $0-56
	MOVQ         words_base+0(FP), DI
	MOVQ         words_len+8(FP), CX
	MOVQ         cells_base+24(FP), SI
	MOVQ         offset+48(FP), AX
	VPBROADCASTQ AX, Z4
	MOVQ         $1, AX
	VPBROADCASTQ AX, Z5

mark:
	LANES(CX, K1)
	VPMOVZXWQ.Z (SI), K1, Z0
	VPADDQ      Z4, Z0, Z0
	VPSLLVQ     Z0, Z5, Z0         // 0 if the shift is negative, or over 63
	VPORQ       (DI), Z0, K1, Z0
	VMOVDQU64   Z0, K1, (DI)
	ADDQ        $16, SI
	ADDQ        $64, DI
	SUBQ        $8, CX
	JGT         mark
	VZEROUPPER
	RET

// func Translate(out, codes []uint16, meanings *[32]uint16)
TEXT ·Translate(SB), NOSPLIT, $0-56
	MOVQ      out_base+0(FP), DI
	MOVQ      codes_base+24(FP), SI
	MOVQ      codes_len+32(FP), CX
	MOVQ      meanings+48(FP), AX
	VMOVDQU16 (AX), Z4

translate:
	LANES(CX, K1)
	VMOVDQU16.Z (SI), K1, Z0
	VPERMW      Z4, Z0, Z0
	VMOVDQU16   Z0, K1, (DI)
	ADDQ        $64, SI
	ADDQ        $64, DI
	SUBQ        $32, CX
	JGT         translate
	VZEROUPPER
	RET

// func FindKeys(codes []uint16, data []byte, starts []uint32, stride int, slots []Slot) int
TEXT ·FindKeys(SB), NOSPLIT, $0-112
	MOVQ    codes_base+0(FP), DI
	MOVQ    codes_len+8(FP), CX
	MOVQ    data_base+24(FP), R8
	MOVQ    starts_base+48(FP), SI
	MOVQ    stride+72(FP), R9
	MOVQ    slots_base+80(FP), R10
	MOVQ    slots_len+88(FP), R11
	LZCNTQ  R11, R11
	INCQ    R11                    // the shift that leaves a slot's number
	LEAQ    ·keyShapes(SB), R12
	VMOVDQU ·multipliers(SB), Y4
	XORQ    BX, BX

cell:
	MOVL (SI), AX
	MOVL 4(SI), DX
	SUBL AX, DX                    // the length, and 1
	CMPL DX, $const_KeySize
	JHI  done
	SHLL $6, DX

	VMOVDQU (R8)(AX*1), Y0
	VPAND   (keyShape_mask-keyShape__size)(R12)(DX*1), Y0, Y0
	VPOR    (keyShape_length-keyShape__size)(R12)(DX*1), Y0, Y0

	VPMULLQ      Y4, Y0, Y1
	VEXTRACTI128 $1, Y1, X2
	VPADDQ       X2, X1, X1
	VPSHUFD      $0xEE, X1, X2
	VPADDQ       X2, X1, X1
	VMOVQ        X1, AX
	SHRXQ        R11, AX, AX
	IMUL3Q       $Slot__size, AX, AX

	VPXOR   Slot_Key(R10)(AX*1), Y0, Y0
	VPTEST  Y0, Y0
	JNZ     done
	MOVWLZX Slot_Code(R10)(AX*1), AX
	MOVW    AX, (DI)(BX*2)
	LEAQ    (SI)(R9*4), SI
	INCQ    BX
	CMPQ    BX, CX
	JLT     cell

done:
	MOVQ BX, ret+104(FP)
	VZEROUPPER
	RET
