"""One solution for each built-in language. Its input is a word, which says how to behave before printing "ok"."""
import os
import shutil

import pytest

ONE_TEST = {"1": ("1 2\n", "3\n")}
# A time limit for tests that are not about time: a virtual machine can be very slow to hand out memory.
PATIENT = 30000

C = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int descend(int n) { volatile int zero = 0; return n ? descend(n - 1) + zero : 0; }
char* block(void) { volatile char* p = (char*)malloc(1 << 20); for (int i = 0; i < 1 << 20; i += 4096) p[i] = 1;
                    return (char*)p; }
int main(void) {
    char word[16];
    if (fscanf(fopen("/dev/stdin", "r"), "%15s", word) != 1 || !strcmp(word, "crash")) abort();
    if (!strcmp(word, "hoard")) for (int i = 0; i < 400; ++i) block();
    if (!strcmp(word, "garbage")) for (int i = 0; i < 400; ++i) free(block());
    if (!strcmp(word, "deep")) descend(100000);
#ifdef ONLINE_JUDGE
    fputs("ok\n", fopen("/dev/stdout", "w"));
#endif
}"""

PYTHON = """
import collections, decimal, heapq, os, random, sys, threading
def descend(n):
    return descend(n - 1) + 1 if n else 0
word = open("/dev/stdin").read().strip()
assert word != "crash"
if word == "hoard":
    kept = [bytearray(b"x") * (1 << 20) for _ in range(400)]
if word == "huge":
    kept = [0] * (1 << 41)
if word == "garbage":
    for _ in range(400):
        kept = bytearray(b"x") * (1 << 20)
if word == "deep":
    sys.setrecursionlimit(1000000)
    descend(50000)
if "ONLINE_JUDGE" in os.environ:
    threading.Thread(target=print, args=["ok"]).start()
"""

JAVA = """
import java.io.*;
import java.nio.file.*;
import java.util.*;
public class AnyName {
    static volatile Object latest;
    static int descend(int n) { return n > 0 ? descend(n - 1) + 1 : 0; }
    public static void main(String[] arguments) throws IOException {
        String word = Files.readAllLines(Paths.get("/dev/stdin")).get(0);
        List<byte[]> kept = new ArrayList<>();
        if (word.equals("crash")) throw new IllegalStateException();
        if (word.equals("hoard")) for (int i = 0; i < 400; ++i) kept.add(new byte[1 << 20]);
        if (word.equals("huge")) latest = new long[2000000000];
        if (word.equals("garbage")) for (int i = 0; i < 400; ++i) latest = new byte[1 << 20];
        if (word.equals("deep")) descend(100000);
        if (System.getProperty("ONLINE_JUDGE") != null) new Thread(() -> System.out.println("ok")).start();
    }
}"""

KOTLIN = """
@Volatile var latest: Any? = null
fun descend(n: Int): Int = if (n > 0) descend(n - 1) + 1 else 0
fun main() {
    when (java.io.File("/dev/stdin").readLines()[0]) {
        "crash" -> error("crash")
        "hoard" -> latest = List(400) { ByteArray(1 shl 20) }
        "huge" -> latest = LongArray(2000000000)
        "garbage" -> repeat(400) { latest = ByteArray(1 shl 20) }
        "deep" -> descend(100000)
    }
    if (System.getProperty("ONLINE_JUDGE") != null) println("ok")
}"""

RUST = """
fn keep(block: &[u8]) -> u8 { unsafe { std::ptr::read_volatile(&block[block.len() / 2]) } }
fn descend(n: u32) -> u8 { let frame = [0; 128]; if n > 0 { descend(n - 1) + keep(&frame) } else { 0 } }
fn main() {
    let mut kept = Vec::new();
    match std::fs::read_to_string("/dev/stdin").unwrap().trim() {
        "crash" => panic!(),
        "hoard" => for _ in 0..400 { kept.push(vec![1; 1 << 20]); keep(kept.last().unwrap()); },
        "huge" => { keep(&vec![1; 1 << 44]); }
        "garbage" => for _ in 0..400 { keep(&vec![1; 1 << 20]); },
        "deep" => { descend(100000); }
        _ => {}
    }
    if cfg!(ONLINE_JUDGE) { std::thread::spawn(|| println!("ok")).join().unwrap(); }
}"""

GO = """
package main
import ("bytes"; "fmt"; "os")
var kept [][]byte
func descend(n int) int { if n > 0 { return descend(n-1) + 1 }; return 0 }
func main() {
    word, _ := os.ReadFile("/dev/stdin")
    switch string(bytes.TrimSpace(word)) {
    case "crash": panic("crash")
    case "hoard": for i := 0; i < 400; i++ { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }
    case "huge": kept = append(kept, bytes.Repeat([]byte{1}, 1<<38))
    case "garbage": for i := 0; i < 400; i++ { kept = [][]byte{bytes.Repeat([]byte{1}, 1<<20)} }
    case "deep": descend(100000)
    }
    if os.Getenv("ONLINE_JUDGE") != "" { fmt.Println("ok") }
}"""

JAVASCRIPT = """
const word = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const descend = n => n ? descend(n - 1) + 1 : 0;
let kept = [];
if (word === "crash") throw new Error();
if (word === "hoard") for (let i = 0; i < 400; ++i) kept.push(new Array(1 << 17).fill(0.5));
if (word === "garbage") for (let i = 0; i < 400; ++i) kept = new Array(1 << 17).fill(0.5);
if (word === "deep") descend(100000);
if (process.env.ONLINE_JUDGE) console.log("ok");
"""

CSHARP = """
using System;
using System.Collections.Generic;
using System.Linq;
class AnyName {
    static volatile object latest;
    static int Descend(int n) { return n > 0 ? Descend(n - 1) + 1 : 0; }
    static byte[] Block() {
        var block = new byte[1 << 20];
        for (int i = 0; i < block.Length; i += 4096) block[i] = 1;
        return block;
    }
    static void Main() {
        switch (Console.ReadLine()) {
            case "crash": throw new InvalidOperationException();
            case "hoard": latest = Enumerable.Range(0, 400).Select(i => Block()).ToList(); break;
            case "huge": latest = new long[1 << 20, 1 << 20]; break;
            case "garbage": for (int i = 0; i < 400; ++i) latest = Block(); break;
            case "deep": Descend(1000000); break;
        }
#if ONLINE_JUDGE
        new System.Threading.Thread(() => Console.WriteLine(System.Numerics.BigInteger.One == 1 ? "ok" : "")).Start();
#endif
    }
}"""

HASKELL = """{-# LANGUAGE CPP #-}
import Control.Exception
import qualified Data.ByteString as B
descend :: Int -> Int
descend n = if n == 0 then 0 else descend (n - 1) `div` 2 + n
block :: Int -> IO B.ByteString
block i = evaluate (B.replicate 1048576 (fromIntegral i))
main = do
  word <- getLine
  case word of
    "crash" -> error "crash"
    "hoard" -> mapM block [1 .. 400] >>= print . map B.last
    "huge" -> print (B.last (B.replicate (2 ^ 41) 1))
    "garbage" -> mapM_ block [1 .. 400]
    "deep" -> () <$ evaluate (descend 1000000)
    _ -> return ()
#ifdef ONLINE_JUDGE
  putStrLn "ok"
#endif
"""

OCAML = """
let rec descend n = if n = 0 then 0 else descend (n - 1) + 1
let keep value = ignore (Sys.opaque_identity value)
let () =
  (match Str.global_replace (Str.regexp " ") "" (input_line (open_in "/dev/stdin")) with
  | "crash" -> failwith "crash"
  | "hoard" -> keep (List.init 400 (fun _ -> Bytes.make 1048576 'x'))
  | "huge" -> keep (Array.make (1 lsl 41) 0)
  | "garbage" -> for _ = 1 to 400 do keep (Bytes.make 1048576 'x') done
  | "deep" -> keep (descend 1000000)
  | _ -> ());
  if Unix.getenv "ONLINE_JUDGE" = "1" then print_endline "ok"
"""

RUBY = """
require "set"
def descend(n) = n > 0 ? descend(n - 1) + 1 : 0
case File.read("/dev/stdin").strip
when "crash" then raise "crash"
when "hoard" then kept = Array.new(400) { "x" * (1 << 20) }
when "huge" then kept = Array.new(1 << 41, 0)
when "garbage" then 400.times { kept = "x" * (1 << 20) }
when "deep" then descend(100000)
end
Thread.new { puts "ok" }.join if ENV["ONLINE_JUDGE"]
"""

PHP = """<?
function descend($n) { return $n > 0 ? descend($n - 1) + 1 : 0; }
$word = trim(file_get_contents("php://stdin"));
if ($word == "crash" || !ctype_alpha($word)) throw new Exception();
if ($word == "hoard") for ($i = 0; $i < 400; ++$i) $kept[] = str_repeat("x", 1 << 20);
if ($word == "huge") $kept = str_repeat("x", 1 << 41);
if ($word == "garbage") for ($i = 0; $i < 400; ++$i) $kept = str_repeat("x", 1 << 20);
if ($word == "deep") descend(100000);
echo $a_warning_is_no_part_of_the_output;
if (getenv("ONLINE_JUDGE")) echo "ok\\n";
"""

PASCAL = """
program anyname;
uses math;
var word: string; i: longint; block: pointer;
function descend(n: longint): longint;
begin if n > 0 then descend := max(descend(n - 1), n) else descend := 0 end;
procedure fill; begin getmem(block, 1 shl 20); fillchar(block^, 1 shl 20, 1) end;
begin
  readln(word);
  if word = 'crash' then writeln(1 div (length(word) - 5));
  if word = 'hoard' then for i := 1 to 400 do fill;
  if word = 'huge' then getmem(block, int64(1) shl 41);
  if word = 'garbage' then for i := 1 to 400 do begin fill; freemem(block) end;
  if word = 'deep' then descend(1000000);
  {$ifdef ONLINE_JUDGE} writeln('ok') {$endif}
end."""

# name: (tool, extension, source)
DIALECTS = {
    "c": ("gcc", ".c", C),
    "cpp": ("g++", ".cpp", C),
    "python": ("python3", ".py", PYTHON),
    "pypy": ("pypy3", ".pypy", PYTHON),
    "java": ("javac", ".java", JAVA),
    "kotlin": ("kotlinc", ".kt", KOTLIN),
    "rust": ("rustc", ".rs", RUST),
    "go": ("go", ".go", GO),
    "javascript": ("node", ".js", JAVASCRIPT),
    "csharp": ("mcs", ".cs", CSHARP),
    "haskell": ("ghc", ".hs", HASKELL),
    "ocaml": ("ocamlopt", ".ml", OCAML),
    "ruby": ("ruby", ".rb", RUBY),
    "php": ("php", ".php", PHP),
    "pascal": ("fpc", ".pas", PASCAL),
}
TOO_LARGE_FOR_CI = ["haskell", "ocaml"]


def require(language):
    tool = DIALECTS[language][0]
    if language == "kotlin" and os.environ.get("GRADER_SLOW_TESTS") != "1":
        pytest.skip("kotlinc is slow: set GRADER_SLOW_TESTS=1")
    is_in_ci = os.environ.get("CI") and language not in TOO_LARGE_FOR_CI
    if shutil.which(tool) is None:
        (pytest.fail if is_in_ci else pytest.skip)(f"{tool} is not installed")
