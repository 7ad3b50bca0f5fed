"""Every flag of every command has a case here that fails if the flag is ignored.

A case is a command with the flag in braces, and what the flag adds (+) to the transcript or takes
from it (-). The transcript holds the exit code, the output, the files written and what was spied.
"""

import re
import shlex
import shutil
import urllib.request
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest

from anagramadas import build_corpus, sample_boards
from anagramadas.base import threads
from anagramadas.boggle.design import options as design_options
from anagramadas.boggle.engine import joins
from anagramadas.shards.folder import LocalFolder
from anagramadas.web import server
from tests.support import cases_in, commands, write

VALID = "sol los sal las ola loa al la losa sola olas amor mora tela año"
COUNTS = {"sol": 10**6, "los": 10**5, "amor": 99, "sla": 5, "olsa": 5} | {
    word: 1 for word in VALID.split() if word not in ("sol", "los", "amor")
}
CLUES = "hint,answer\nROMA,mora\n"
EMPTY = "/".join(["15"] * 15)
FILES = {
    "words.txt": "ols\n",
    "two.csv": "mine,other\nols,so/l.\n",
    "bad.txt": "r2\nols\n",
    "boards.txt": "so/l.\n",
    "pairs.csv": "board,word\nso/la,sol\nso/l,sol\n",
    "clues.csv": CLUES,
    "bad-clues.csv": CLUES + "R2,\n",
    "deny.txt": "los\n",
    "topic.txt": "sol\nmar\n",
    "topics.csv": "a,b\nsun,sol\nsea,mar\n",
    "grids.csv": "id,mine,word\n7,so/la,sol\n",
    "dice.txt": "m\na\nr\no\n",
    "source.txt": "casa\t9\nzzz\t5\n",
    "both.txt": "casa\nzzz\nsol\n",
    "counts.csv": "word,other,a,b\ncasa,sol,9,5\n",
    "zzz.txt": "zzz\n",
    "casa.txt": "casa\n",
    "positions.txt": f"{EMPTY} OLS\n",
    "positions.csv": f"mine,other\nx,{EMPTY} OLS\n",
    "leaves.csv": "S,77.5\n",
    "tiles.csv": "tile,count,points\na,20,1\ns,20,1\n",
    "layout.txt": "..\n..\n",
    "grid.txt": ("." * 15 + "\n") * 15,
}
OLD_FILES = {
    "old.txt": "oña\n",
    "old-boards.txt": "añ/o.\n",
    "old-pairs.csv": "board,word\nañ/o.,año\n",
    "old-clues.csv": "hint,answer\nOÑA,año\n",
    "old-tiles.csv": "tile,count,points\na,9,1\nñ,9,8\no,9,1\n",
    "old-positions.txt": f"{EMPTY} OÑA\n",
    "old-leaves.csv": "AÑO,1\n",
    "old-dice.txt": "a\nñ\no\ns\n",
}
CASES = """
serve --no-browser {--port 70000}                             => +at most 65,535
serve --port 0 {--host 127.0.0.2}                             => +serving on 127.0.0.2
serve --port 0 {--lan}                                        => +open http://192.168.1.9:
serve --port 0 {--no-browser}                                 => -opened http://127.0.0.1:
serve --port 0 {--corpus gone}                                => +no corpus in gone
anagrams {--input words.txt}                                  => +ols,sol
anagrams so {--blanks 1}                                      => +so,sol
anagrams {--classes}                                          => +amor,mora
anagrams -i two.csv {--column mine}                           => +ols,sol
anagrams -i two.csv --column mine {--keep 1}                  => +mine,
anagrams -i old.txt {--encoding cp850}                        => -If its accents
anagrams ols {--output o.tsv}                                 => +ols\tsol
anagrams ram {--corpus other}                                 => +ram,mar
anagrams -i bad.txt {--strict}                                => +exit 2
permutations abc {--count}                                    => -cba
permutations sol {--words}                                    => -slo
permutations ab {--min-length 1} --count                      => +4
permutations ab {--output o.jsonl}                            => +{"word":"ba"}
permutations ram --words {--corpus other}                     => +mar
phrases {--input words.txt}                                   => +ols,sol
phrases solal {--max-words 1}                                 => -sol al
phrases solal {--min-length 3}                                => -sol al
phrases sola {--max-length 3}                                 => -losa
phrases sol {--min-frequency 500000}                          => -los
phrases solal {--include la}                                  => -sol al
phrases solal {--exclude la}                                  => -sol la
phrases sol {--limit 1}                                       => -sol,los
phrases -i words.txt {--count}                                => +ols,2
phrases mora {--clean}                                        => -mora,mora
phrases loa {--children}                                      => -loa,loa
phrases sal {--all-forms}                                     => +sla
phrases -i two.csv {--column mine}                            => +ols,sol
phrases -i two.csv --column mine {--keep 1}                   => +mine,
phrases -i old.txt {--encoding cp850}                         => -If its accents
phrases ols {--output o.tsv}                                  => +ols\tsol
phrases ram {--corpus other}                                  => +ram,mar
phrases -i bad.txt {--strict}                                 => +exit 2
rack {--input words.txt}                                      => +ols,sol
rack oña {--tiles scrabble-en}                                => +not in scrabble-en
rack sl {--pattern .o.}                                       => +sl,sol
rack ols {--top 1}                                            => -los
rack sal {--min-length 3}                                     => -sal,al,
rack sal {--max-length 2}                                     => -sal,las
rack ola {--hooks}                                            => +ola,ola,3,,,s,s
rack sol {--details}                                          => +lemma,per_million
rack sol {--min-frequency 500000}                             => -los
rack mora {--clean}                                           => -mora,mora
rack loa {--children}                                         => -loa,loa
rack sal {--all-forms}                                        => +sla
rack -i two.csv {--column mine}                               => +ols,sol
rack -i two.csv --column mine {--keep 1}                      => +mine,
rack -i old.txt {--encoding cp850}                            => -If its accents
rack ao --tiles old-tiles.csv {--encoding cp850}              => -If its accents
rack ols {--output o.tsv}                                     => +ols\tsol
rack ram {--corpus other}                                     => +ram,mar
rack -i bad.txt {--strict}                                    => +exit 2
words check {--input words.txt}                               => +ols,,false
words check -i bad.txt {--best}                               => +r2,,
words check -i two.csv {--column mine}                        => +ols,,false
words check -i two.csv --column mine {--keep 1}               => +mine,
words check -i old.txt {--encoding cp850}                     => -If its accents
words check sol {--output o.tsv}                              => +sol\tsol
words check mar {--corpus other}                              => +mar,mar,true
words check -i bad.txt {--strict}                             => +exit 2
words find {--letters ms}                                     => -sol
words find --corpus DEFAULT --top 3 {--lemma ir}              => +voy
words find {--min-length 4}                                   => -sol,
words find {--max-length 3}                                   => -losa
words find {--min-frequency 500000}                           => -los,
words find {--top 1}                                          => -los,
words find {--all-forms}                                      => +sla
words find {--clean}                                          => -mora
words find {--children}                                       => -loa
words find sól {--accents}                                    => -sol,
words find {--details}                                        => +per_million,count
words find {--output o.jsonl}                                 => +{"word":"sol"
words find {--corpus other}                                   => +mar
moves {--input positions.txt}                                 => +8F,SOL
moves --rack ols {--board grid.txt}                           => +8F,SOL
moves --board grid.txt {--rack ols}                           => +8F,SOL
moves --board grid.txt --rack oña {--tiles scrabble-en}       => +not in scrabble-en
moves -i positions.txt {--layout scrabble}                    => +SOL,6
moves -i positions.txt {--top 1}                              => -LOS
moves -i positions.txt {--rank equity}                        => +exchange,,0
moves -i positions.txt --rank equity {--leaves leaves.csv}    => +,77.5
moves --board grid.txt --rack ols --rank simulation --iterations 1 {--scores 900/7} => +900/7
moves -i positions.txt {--seconds 1}                          => +--seconds is for
moves -i positions.txt {--iterations 1}                       => +--iterations is for
moves -i positions.txt {--seed -1}                            => +--seed must be
moves -i positions.txt {--summary}                            => +OLS,6,3,18
moves -i positions.txt {--play H8\\ los}                      => +H8,LOS
moves -i positions.txt --play '8H slo' {--any-word}           => +8H,SLO
moves -i positions.txt {--min-frequency 500000}               => -LOS
moves -i positions.txt {--workers 37}                         => +37 threads
moves -i positions.csv {--column other}                       => +8F,SOL
moves -i positions.csv --column other {--keep 1}              => +mine,
moves -i old-positions.txt {--encoding cp850}                 => -If its accents
moves -i positions.txt {--output o.tsv}                       => +8F\tSOL
moves --board grid.txt --rack ram {--corpus other}            => +8F,MAR
moves -i bad.txt {--strict}                                   => +exit 2
bag draw --seed 1 {--racks 1}                                 => -cdeinsu
bag draw {--seed 1}                                           => +aghorty
bag draw --seed 1 {--size 3}                                  => -aghorty
bag draw --racks 99 {--no-blanks}                             => -?
bag draw --racks 99 {--tiles scrabble-es}                     => +[ch]
bag draw --tiles old-tiles.csv {--encoding cp850}             => -If its accents
bag draw {--output o.jsonl}                                   => +{"rack":
games play -o r {--games 3}                                   => +3 games are in
games play --games 1 {--output here}                          => +here/manifest.json
games play --games 1 -o r {--players score,leaves.csv}        => +Player 2, leaves.csv
games play --games 1 -o r --players simulation,score {--iterations 2} => +"iterations": 2
games play --games 1 -o r {--tiles scrabble-es}               => +"ch": 5
games play --games 1 -o r {--layout layout.txt}               => +".."
games play --games 1 -o r {--seed 9}                          => +"seed": 9
games play --games 1 -o r {--workers 37}                      => +37 threads
games play --games 1 -o r {--scheduler no://127.0.0.1:1}      => +is not an address
games play --games 3 -o r {--shard-size 2}                    => +0000000000002-0000000000003
games play --games 1 -o r --players old-leaves.csv,score {--encoding cp850} => -If its accents
games play --games 1 -o r {--corpus gone}                     => +no corpus in gone
games train -o w --tiles gone {--games 0}                     => +--games must be at least 1
games train --games 1 {--output w.tsv}                        => +feature\tweight
games train --games 1 -o w {--tiles tiles.csv}                => -Z,
games train --games 1 -o w {--layout layout.txt}              => +--layout layout.txt
games train --games 1 -o w {--seed 9}                         => +--seed 9
games train --games 1 -o w {--workers 37}                     => +37 threads
games train --games 1 -o w --tiles old-tiles.csv {--encoding cp850} => -If its accents
games train --games 1 -o w {--corpus gone}                    => +no corpus in gone
games leaves {--input words.txt}                              => +ols,
games leaves --tiles tiles.csv --leaves leaves.csv {--all}    => +AAS,0.0
games leaves {--leaves leaves.csv}                            => +S,77.5
games leaves {--tiles scrabble-es}                            => +[CH],
games leaves -i two.csv {--column mine}                       => +ols,
games leaves -i two.csv --column mine {--keep 1}              => +mine,
games leaves -i old.txt {--encoding cp850}                    => -If its accents
games leaves s {--output o.tsv}                               => +leave\tvalue
games leaves s {--corpus gone}                                => +no corpus in gone
games leaves -i bad.txt {--strict}                            => +exit 2
bag unseen {--board grid.txt}                                 => +A,12
bag unseen --board grid.txt {--rack z}                        => -Z,1
bag unseen --board grid.txt {--tiles scrabble-es}             => +[CH],1
bag unseen 2/2 {--layout layout.txt}                          => +A,12
bag unseen --board grid.txt --tiles old-tiles.csv {--encoding cp850} => -If its accents
bag unseen --board grid.txt {--output o.tsv}                  => +A\t12
bag unseen --board grid.txt {--corpus gone}                   => +no corpus in gone
bag odds {--length 3}                                         => +sol,
bag odds --length 4 {--top 1}                                 => -tela
bag odds --length 3 {--tiles scrabble-en}                     => -año
bag odds --length 3 {--all-forms}                             => +sla
bag odds --tiles old-tiles.csv {--encoding cp850}             => -If its accents
bag odds --length 3 {--output o.tsv}                          => +sol\t
bag odds --length 3 {--corpus other}                          => +mar,
clues solve --hint 4 {--definition 'Ya late'}                 => +tela
clues solve --definition 'Ya late' {--hint 4}                 => +tela
clues solve --after la {--after os}                           => +,last,losa,
clues solve --hint ROMA {--language es}                       => +,letras,amor
clues solve --hint ROMA {--candidates}                        => +candidate
clues solve --hint ROMA {--details}                           => +explanation,probability
clues solve clues.csv {--blind}                               => -known
clues solve book.xlsx {--sheet second}                        => +tela
clues solve old-clues.csv {--encoding cp850}                  => -If its accents
clues solve clues.csv {--output o.html}                       => +Solved clues
clues solve --hint RAM {--corpus other}                       => +letters,mar
clues solve bad-clues.csv {--strict}                          => +exit 2
clues score clues.csv {--details}                             => +sure,sure_right
clues score book.xlsx {--sheet second}                        => +all,1,1
clues score old-clues.csv {--encoding cp850}                  => -If its accents
clues score clues.csv {--output o.tsv}                        => +all\t1
clues score clues.csv {--corpus other}                        => +not listed
clues score bad-clues.csv {--strict}                          => +exit 2
clues generate --corpus DEFAULT {--days 2}                    => +2025-01-02
clues generate --corpus DEFAULT {--seed 2}                    => +accidente
clues generate --corpus DEFAULT {--output o.tsv}              => +2025-01-01\t1
clues generate --corpus DEFAULT --days 300 {--clean}          => -,americanos
clues generate --corpus DEFAULT {--children}                  => -occidente
clues generate {--corpus DEFAULT}                             => +2025-01-01
boggle check {--input pairs.csv}                              => +so/la,sol,1
boggle check -i grids.csv {--column mine}                     => +so/la,sol,1
boggle check -i grids.csv --column mine {--keep id}           => +7,so/la
boggle check so/la sol {--path}                               => +r1c1 r1c2 r2c1
boggle check -i old-pairs.csv {--encoding cp850}              => -If its accents
boggle check so/la sol {--output o.tsv}                       => +so/la\tsol\t1
boggle check -i pairs.csv {--strict}                          => +exit 2
boggle solve {--input boards.txt}                             => +so/l.,sol
boggle solve so/l. {--summary}                                => +so/l.,2,2
boggle solve so/la {--min-length 4}                           => -,sol,
boggle solve so/la {--min-frequency 500000}                   => -,los,
boggle solve am/or {--clean}                                  => -mora
boggle solve so/la {--children}                               => -loa
boggle solve so/la {--all-forms}                              => +olsa
boggle solve so/la {--engine joins}                           => +engine joins
boggle solve so/la {--workers 37}                             => +37 threads
boggle solve -i two.csv {--column other}                      => +so/l.,sol
boggle solve -i two.csv --column other {--keep 1}             => +mine,
boggle solve -i old-boards.txt {--encoding cp850}             => -If its accents
boggle solve so/l. {--output o.tsv}                           => +so/l.\tsol
boggle solve ma/r. {--corpus other}                           => +ma/r.,mar
boggle solve -i bad.txt {--strict}                            => +exit 2
boggle sample -o r {--boards 7}                               => +7 boards are in
boggle sample --boards 5 {--output here}                      => +here/manifest.json
boggle sample --boards 5 -o r {--size 2x3}                    => +"size": "2x3"
boggle sample --boards 5 -o r {--dice en-new}                 => +"dice_name": "en-new"
boggle sample --boards 5 -o r {--seed 9}                      => +"seed": 9
boggle sample --boards 5 -o r {--no-words}                    => -r/words/
boggle sample --boards 5 -o r {--min-length 4}                => -,sol,
boggle sample --boards 5 -o r {--all-forms}                   => +,olsa,
boggle sample --boards 5 -o r {--engine joins}                => +engine joins
boggle sample --boards 5 -o r {--workers 37}                  => +37 threads
boggle sample --boards 5 -o r {--scheduler no://127.0.0.1:1}  => +is not an address
boggle sample --boards 5 -o r {--shard-size 3}                => +0000000000003-0000000000005
boggle sample --boards 2001 -o r {--no-space-check}           => -won't fit
boggle sample --boards 5 -o r --dice old-dice.txt {--encoding cp850} => -If its accents
boggle sample --boards 5 -o r {--corpus other}                => +,mar,
boggle find mixed {--word amor}                               => -,9,9
boggle find mixed {--min-words 3}                             => -,2,2
boggle find mixed {--max-words 2}                             => -,9,9
boggle find mixed {--min-frequency 500000}                    => +,1,1
boggle find mixed --word amor {--clean}                       => +None of the run's
boggle find mixed {--children}                                => -,9,9
boggle find mixed {--top 1}                                   => -,2,2
boggle find mixed {--output o.tsv}                            => +board_id\tboard
boggle find mixed --min-frequency 1 {--corpus other}          => +has a frequency
boggle report mixed --tables t {--min-frequency 500000}       => -,amor,
boggle report mixed --tables t --min-frequency 1 {--corpus other} => +has a frequency
boggle report run --tables t {--output o.html}                => +Boggle report
boggle report run {--tables t}                                => +t/summary.csv
boggle report run --tables t {--table-format parquet}         => +t/summary.parquet
boggle design --dice en-new {--size 1x3} --plant xyz --rounds 1 => +/,0,0
boggle design --size 2x2 --rounds 1 {--count 1000}            => +of the 1000 boards
boggle design --size 2x2 --rounds 1 --min-words 1 {--maximize words} => +Tried 8,000 boards
boggle design --size 2x2 --rounds 1 {--min-words 99}          => +fails --min-words 99
boggle design --size 2x2 --rounds 1 --plant sol {--max-words 1} => +fails --max-words 1
boggle design --size 2x2 --rounds 1 {--min-frequency 500000}  => +,1,1
boggle design --size 2x2 --rounds 1 {--plant amor,mar}        => +,2,2
boggle design --size 2x2 --rounds 1 --plant zz {--no-dead-tiles} => +fails --no-dead-tiles
boggle design --size 2x2 --rounds 1 --plant sol {--deny deny.txt} => +fails --deny (it has los
boggle design --size 2x2 --rounds 1 {--dice dice.txt}         => +,2,2
boggle design {--seed 5}                                      => +round seeded by 5
boggle design --rounds 1 {--seconds 0}                        => +Tried 32 boards
boggle design {--rounds 1}                                    => +Tried 8,000 boards
boggle design --size 2x2 --rounds 1 {--min-length 4}          => +,3,3
boggle design --size 2x2 --rounds 1 {--all-forms}             => +,11,11
boggle design --size 2x2 --rounds 1 --plant amor {--clean}    => +fails --clean (it has mora
boggle design --size 2x2 --rounds 1 --plant sola {--children} => -,9,9
boggle design --rounds 1 {--topic topic.txt}                  => +sol,mar
boggle design --rounds 1 --topic topics.csv {--column b}      => +sol,mar
boggle design --rounds 1 --topic topic.txt {--topic-words 1}  => -sol,mar
boggle design {--workers 37}                                  => +37 threads
boggle design --deny old.txt {--encoding cp850}               => -If its accents
boggle design --dice old-dice.txt {--encoding cp850}          => -If its accents
boggle design {--output o.tsv}                                => +board\twords
boggle design --size 2x2 --rounds 1 {--corpus other}          => +,1,1
boggle print so/la {--output o.html}                          => +<span>sol</span>
boggle print -o o.html {--input boards.txt}                   => +<span>sol</span>
boggle print -o o.html {--run run}                            => +Boggle 10
boggle print -o o.html --run run {--top 2}                    => -Boggle 3
boggle print -o o.html so/la {--paper letter}                 => +size: letter
boggle print -o o.html so/la {--per-page 4}                   => +font-size: 9pt
boggle print -o o.html so/la {--keys none}                    => -<span>sol</span>
boggle print -o o.html so/la {--language es}                  => +soluciones
boggle print -o o.html so/la {--include aso,osl}              => +<span>osl</span>
boggle print -o o.html so/la {--title Verano}                 => +<h2>Verano
boggle print -o o.html so/la {--min-length 4}                 => -<span>sol</span>
boggle print -o o.html so/la {--min-frequency 500000}         => -<span>los</span>
boggle print -o o.html am/or {--clean}                        => -<span>mora</span>
boggle print -o o.html so/la {--children}                     => -<span>loa</span>
boggle print -o o.html so/la {--all-forms}                    => +<span>olsa</span>
boggle print -o o.html -i two.csv {--column other}            => +<span>sol</span>
boggle print -o o.html -i old-boards.txt {--encoding cp850}   => -If its accents
boggle print -o o.html ma/r. {--corpus other}                 => +<span>mar</span>
boggle print -o o.html so/la r2 {--strict}                    => +exit 2
corpus build zzz.txt {--corpus here}                          => +here/manifest.json
corpus build zzz.txt {--language en}                          => +(word list, en)
corpus build source.txt --source-only {--limit 1}             => +past --limit
corpus build source.txt --lexicon both.txt {--source-only}    => +words          2 (
corpus build source.txt --source-only {--lexicon both.txt}    => +(2 valid
corpus build source.txt --source-only {--allow zzz.txt}       => +(2 valid
corpus build both.txt {--deny zzz.txt}                        => +(2 valid
corpus build zzz.txt --corpus here {--rude zzz.txt}           => -"more_rude": []
corpus build zzz.txt --rude old.txt {--encoding cp850}        => -If its accents
corpus build old.txt {--encoding cp850}                       => -If its accents
corpus build old.txt --lexicon old.txt {--encoding cp850}     => -If its accents
corpus build zzz.txt --allow old.txt {--encoding cp850}       => -If its accents
corpus build zzz.txt --deny old.txt {--encoding cp850}        => -If its accents
corpus build counts.csv --source-only {--count-column b}      => +count in 'b'
corpus build two.csv {--form-column mine}                     => +form in 'mine'
corpus count words.txt {--output o.tsv}                       => +ols\t1
corpus count two.csv {--column mine}                          => +ols,1,1
corpus count words.txt {--work w}                             => +w/manifest.json
corpus count words.txt {--workers 7}                          => +7 threads
corpus count words.txt --work w {--scheduler nonsense://x}    => +nonsense://x
corpus count old.txt {--encoding cp850}                       => -If its accents
corpus count words.txt gone.txt {--strict}                    => +exit 2
corpus fetch {--output mine.zip}                              => +save it as mine.zip
corpus fetch {--url http://127.0.0.1/x}                       => +asked for http://127.0.0.1/x
corpus fetch {--timeout 7}                                    => +within 7.0 s
corpus info {--corpus other}                                  => +word list
"""
ROWS = cases_in(CASES)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A folder with everything that the cases read."""
    folder = tmp_path_factory.mktemp("inputs")
    for name, text in FILES.items():
        write(folder / name, text)
    for name, text in OLD_FILES.items():
        write(folder / name, text, "cp850")
    book = openpyxl.Workbook()
    second = book.create_sheet("second")
    for sheet, clue in ((book.active, ["ROMA", "mora"]), (second, ["LATE", "tela"])):
        sheet.append(["hint", "answer"])
        sheet.append(clue)
    book.save(folder / "book.xlsx")
    source = write(folder / "counts.txt", "".join(f"{w}\t{n}\n" for w, n in COUNTS.items()))
    lexicon = write(folder / "valid.txt", VALID.replace(" ", "\n"))
    rude = write(folder / "rude.txt", "mora")
    corpus = build_corpus(source, lexicon=lexicon, rude=rude, corpus=folder / "corpus")
    build_corpus(write(folder / "mar.txt", "mar"), corpus=folder / "other")
    sample_boards(20, folder / "run", corpus=corpus)
    # The best of its boards have 9 words. Some have 2, which may be amor and mora.
    dice = write(folder / "mixed.txt", "a l\nm s\no\nr l\n")
    sample_boards(60, folder / "mixed", corpus=corpus, dice=dice)
    return folder


@pytest.fixture
def spied(monkeypatch):
    """Note what some flags change, which no output shows. Nothing is really fetched or served."""
    notes = []

    def spy(owner, name, describe):
        real = getattr(owner, name)

        def noting(*arguments):
            notes.append(describe(*arguments))
            return real(*arguments)

        monkeypatch.setattr(owner, name, noting)

    def offline(request, timeout):
        raise OSError(f"asked for {request.full_url} within {timeout} s")

    spy(threads, "ThreadPoolExecutor", lambda count: f"{count} threads")
    spy(joins, "find", lambda *_: "engine joins")
    spy(np.random, "default_rng", lambda seed: f"round seeded by {np.ravel(seed)[0]}")
    monkeypatch.setattr(urllib.request, "urlopen", offline)
    monkeypatch.setattr(LocalFolder, "free_bytes", lambda _: 1)
    monkeypatch.setattr(design_options, "DEFAULT_SECONDS", 0)
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.1.9"])
    monkeypatch.setattr(server, "_get_ready", lambda corpus: None)
    monkeypatch.setattr(server, "_open_browser", lambda url: notes.append(f"opened {url}"))
    monkeypatch.setattr(
        server.uvicorn.Server,
        "run",
        lambda _, sockets: notes.append(f"serving on {sockets[0].getsockname()[0]}"),
    )
    return notes


def text_of(path):
    if path.name == "vocabulary.parquet":
        return pl.read_parquet(path).write_csv()
    return "" if path.suffix == ".parquet" or "staged" in path.parts else path.read_text("utf-8")


@pytest.fixture
def transcript(cli, inputs, spied, default_corpus, tmp_path, monkeypatch):
    def run(command, folder):
        # Only the inputs that the command names are copied. If not named, the corpus is shared.
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        for path in inputs.iterdir():
            if path.name in command:
                (shutil.copytree if path.is_dir() else shutil.copy)(path, path.name)
        own_corpus = Path("corpus").exists()
        monkeypatch.setenv("ANAGRAMADAS_CORPUS", "corpus" if own_corpus else str(inputs / "corpus"))
        spied.clear()
        before = set(Path().rglob("*"))
        arguments = shlex.split(command)
        result = cli(*(default_corpus.path if word == "DEFAULT" else word for word in arguments))
        written = [path for path in Path().rglob("*") if path not in before and path.is_file()]
        files = [f"{path.as_posix()}\n{text_of(path)}" for path in written]
        return "\n".join([f"exit {result.code}", result.out, result.err, *files, *spied])

    return run


# Many cases are the same command once their flag is taken out, so its transcript is kept.
WITHOUT = {}


@pytest.mark.parametrize(("command", "effect"), ROWS, ids=[command for command, _ in ROWS])
def test_a_flag_has_its_effect(transcript, command, effect):
    with_flag = transcript(re.sub("[{}]", "", command), "with")
    bare = " ".join(re.sub("{.*}", "", command).split())
    if bare not in WITHOUT:
        WITHOUT[bare] = transcript(bare, "without")
    without = WITHOUT[bare]
    if effect.startswith("+"):
        assert effect[1:] in with_flag
        assert effect[1:] not in without
    else:
        assert with_flag.startswith("exit 0")
        assert not re.search("could not be used|is left out", with_flag)
        assert effect[1:] not in with_flag
        assert effect[1:] in without


@pytest.mark.parametrize("name", commands())
def test_every_flag_has_a_case(name):
    flags = {flag for parameter in commands()[name].params for flag in parameter.opts}
    own_cases = [command for command, _ in ROWS if command.startswith(f"{name} ")]
    tested = {re.search(r"{(--[\w-]+)", command)[1] for command in own_cases}
    assert tested == {flag for flag in flags if flag.startswith("--")}
