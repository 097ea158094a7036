<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ja">
<context>
<name>odegui</name>
<message>
<source>The delays give the step response jumps or sharp corners. Read it from the run itself.</source>
<translation>遅れのため、ステップ応答に跳びや鋭い角があります。実行そのものから読み取ってください。</translation>
</message>
<message>
<source>No gain can make this plant stable: the input cannot reach its pole at {poles}.</source>
<translation>どんなゲインでもこのプラントは安定にできません。入力が {poles} の極に届きません。</translation>
</message>
<message>
<source>The gain cannot be found reliably: the model's scales lie too far apart.</source>
<translation>モデルのスケールの差が大きすぎて、ゲインを確実には求められません。</translation>
</message>
<message>
<source>These weights give no gain that holds the plant by its input. Give every state a weight.</source>
<translation>この重みでは、入力でプラントを保つゲインが得られません。すべての状態に重みを付けてください。</translation>
</message>
<message>
<source>No margins are given: the frequency response and the closed loop's poles disagree.</source>
<translation>周波数応答と閉ループの極が食い違うため、安定余裕は示しません。</translation>
</message>
<message>
<source>Modes</source>
<translation>モード</translation>
</message>
<message>
<source>The poles cannot be placed, because the input does not reach every motion.</source>
<translation>入力が届かない運動があるため、極を配置できません。</translation>
</message>
<message>
<source>There is no observer, because the output does not show every motion.</source>
<translation>出力に現れない運動があるため、オブザーバを作れません。</translation>
</message>
<message>
<source>There is no Kalman gain: the output or the noise misses a lasting motion.</source>
<translation>持続する運動の中に、出力に現れないかノイズが届かないものがあるため、カルマンゲインがありません。</translation>
</message>
<message>
<source>Rounding would spoil this gain. A motion is almost out of reach, or a pole is asked to go too far.</source>
<translation>丸め誤差のため、このゲインは正しく求まりません。入力がほとんど届かない運動があるか、極を動かしすぎています。</translation>
</message>
<message>
<source>Poles can be placed for at most {limit} states.</source>
<translation>極を配置できるのは、状態が {limit} 個までのときです。</translation>
</message>
<message>
<source>Give {wanted} poles, one for each state, and not {given}.</source>
<translation>極は状態ごとに 1 つ、{wanted} 個を指定してください。今は {given} 個です。</translation>
</message>
<message>
<source>A complex pole needs its mirror image, as in -2+1i, -2-1i.</source>
<translation>複素数の極には、-2+1i, -2-1i のように共役の極も必要です。</translation>
</message>
<message>
<source>The linear model</source>
<translation>線形モデル</translation>
</message>
<message>
<source>There is no linear model while the motion slides, or rests on a barrier.</source>
<translation>すべり運動中や、障壁に接している間は、線形モデルがありません。</translation>
</message>
<message>
<source>There is no linear model at t = {t:.6g}: a slope has no value.</source>
<translation>t = {t:.6g} では微分係数が定まらないため、線形モデルを作れません。</translation>
</message>
<message>
<source>A delay cannot be negative, and this one is {lag:g}.</source>
<translation>遅れは負にできませんが、この遅れは {lag:g} です。</translation>
</message>
<message>
<source>Here the equations have a corner or a jump in {name}, so they have no slope. Move {name} a little.</source>
<translation>ここでは方程式が {name} について折れ曲がるか不連続になるため、傾きがありません。{name} を少しずらしてください。</translation>
</message>
<message>
<source>Cut at {name}, the loop has more zeros than poles. Filter its derivative.</source>
<translation>{name} で切ると、ループの零点が極より多くなります。微分にフィルターを付けてください。</translation>
</message>
<message>
<source>The z-plane</source>
<translation>z 平面</translation>
</message>
<message>
<source>The z-plane needs one sample time, and a model without constraints.</source>
<translation>z 平面には、1 つのサンプル時間と、拘束のないモデルが必要です。</translation>
</message>
<message>
<source>In one sample time, an offset grows too large to compute with.</source>
<translation>1 サンプル時間の間に、ずれが計算できないほど大きくなります。</translation>
</message>
<message>
<source>The model has no input or parameter {name}. It has: {names}.</source>
<translation>モデルに入力またはパラメータ {name} はありません。あるのは {names} です。</translation>
</message>
<message>
<source>The equations use the rate of {name}. Make it a state, and its rate the input.</source>
<translation>方程式が {name} の変化率を使っています。これを状態にし、その変化率を入力にしてください。</translation>
</message>
<message>
<source>The equations take {name} with a delay, which this cannot follow. Write it as a block, as in exp(-L s)/(s + 1) {name}.</source>
<translation>方程式は {name} を遅らせて使っており、ここでは扱えません。exp(-L s)/(s + 1) {name} のようにブロックで書いてください。</translation>
</message>
<message>
<source>No named signal closes a loop here. Give the feedback a name, as in u = K (r - y).</source>
<translation>ループを閉じる信号に名前がありません。u = K (r - y) のように、フィードバックに名前を付けてください。</translation>
</message>
<message>
<source>No loop passes through {name}. It can be cut at: {names}.</source>
<translation>{name} を通るループはありません。切れる場所: {names}。</translation>
</message>
<message>
<source>The step response cannot be found reliably: it does not end at the gain at rest.</source>
<translation>ステップ応答の最終値が直流ゲインと合わないため、確実には求められません。</translation>
</message>
<message>
<source>In this state nothing comes back to {name}: its loop is open already.</source>
<translation>この状態では {name} に何も戻ってきません。ループはすでに開いています。</translation>
</message>
<message>
<source>A state feedback needs the whole state, and that of a delay is its whole past.</source>
<translation>状態フィードバックには状態の全体が必要ですが、遅れの状態は過去の全体です。</translation>
</message>
<message>
<source>Unstable: it has a pole at {poles}.</source>
<translation>不安定です。{poles} に極があります。</translation>
</message>
<message>
<source>Unstable: it has a pole at {poles}, which the transfer function hides.</source>
<translation>不安定です。伝達関数には現れない極が {poles} にあります。</translation>
</message>
<message>
<source>The orbit is so sensitive to its start that its multipliers cannot be checked.</source>
<translation>この軌道は初期値に敏感すぎて、乗数を検算できません。</translation>
</message>
<message>
<source>The orbit passes a corner, or grazes a surface, so it has no multipliers.</source>
<translation>この軌道は角を通るか面に接するため、乗数がありません。</translation>
</message>
<message>
<source>Cycle</source>
<translation>周期軌道</translation>
</message>
<message>
<source>A model with constraints has no multipliers. Write it in free coordinates, such as an angle.</source>
<translation>拘束のあるモデルには乗数がありません。角度などの独立な座標で書いてください。</translation>
</message>
<message>
<source>A run that is changed on its way has no periodic orbit. Clear the changes.</source>
<translation>途中で変更された実行には周期軌道がありません。変更を消去してください。</translation>
</message>
<message>
<source>There is no periodic orbit near this run, as far as a search can tell.</source>
<translation>探した範囲では、この実行の近くに周期軌道はありません。</translation>
</message>
<message>
<source>The equations do not repeat in time, so there is no periodic orbit.</source>
<translation>方程式が時間について周期的でないため、周期軌道はありません。</translation>
</message>
<message>
<source>They repeat after {period:.12g}.</source>
<translation>方程式は {period:.12g} ごとに繰り返します。</translation>
</message>
<message>
<source>These equations depend on the time, so the orbit's period has to be given, with --period.</source>
<translation>この方程式は時間に依存するため、軌道の周期を --period で指定してください。</translation>
</message>
<message>
<source>The period of a map is a whole number of steps.</source>
<translation>写像の周期はステップ数なので、整数にしてください。</translation>
</message>
<message>
<source>The equations do not repeat after {t:.7g}, so there is no periodic orbit of that period.</source>
<translation>方程式は {t:.7g} ごとには繰り返さないため、その周期の周期軌道はありません。</translation>
</message>
<message>
<source>Written out, the table would pass the limit of {size} MB.</source>
<translation>表を書き出すと、上限の {size} MB を超えます。</translation>
</message>
<message>
<source>Set it in motion</source>
<translation>まとめて動かす</translation>
</message>
<message>
<source>Removing takes out: {parts}.</source>
<translation>削除されるもの: {parts}。</translation>
</message>
<message>
<source>a setting of the step “{name}”</source>
<translation>ステップ「{name}」の設定の一部</translation>
</message>
<message>
<source>the event “{name}”</source>
<translation>イベント「{name}」</translation>
</message>
<message>
<source>the label, unit and range of {name}</source>
<translation>{name} のラベル・単位・範囲</translation>
</message>
<message>
<source>a part of a scene</source>
<translation>シーンの一部</translation>
</message>
<message>
<source>a graph</source>
<translation>グラフ</translation>
</message>
<message>
<source>the measurements</source>
<translation>測定データ</translation>
</message>
<message>
<source>the setting “{name}”</source>
<translation>設定「{name}」</translation>
</message>
<message>
<source>Use L as the Lagrangian</source>
<translation>L をラグランジアンにする</translation>
</message>
<message>
<source>Add {starts}</source>
<translation>{starts} を追加</translation>
</message>
<message>
<source>In a file, this line does not belong among the equations.</source>
<translation>ファイルでは、この行を方程式の中に書くことはできません。</translation>
</message>
<message>
<source>Put it in its place</source>
<translation>正しい場所に移す</translation>
</message>
<message>
<source>End the run at t = {t}</source>
<translation>t = {t} で実行を終える</translation>
</message>
<message>
<source>The end time is set beside the sliders.</source>
<translation>終了時刻はスライダーの並びで設定します。</translation>
</message>
<message>
<source>Write {text}</source>
<translation>{text} に修正</translation>
</message>
<message>
<source>Letters that touch are one name: a product needs a space.</source>
<translation>続けて書いた文字は 1 つの名前になります。積には空白を入れてください。</translation>
</message>
<message>
<source>Make sliders of {names}</source>
<translation>{names} をスライダーにする</translation>
</message>
<message>
<source>Make {name} a slider</source>
<translation>{name} をスライダーにする</translation>
</message>
<message>
<source>Solid where {side}</source>
<translation>{side} の側が壁</translation>
</message>
<message>
<source>Rename {names} everywhere</source>
<translation>すべての箇所で {names} に名前を変更</translation>
</message>
<message>
<source>“{text}” has a unit.</source>
<translation>「{text}」には単位がついています。</translation>
</message>
<message>
<source>“{text}” is read as a product.</source>
<translation>「{text}」は積として読まれます。</translation>
</message>
<message>
<source>Take as units: {units}</source>
<translation>単位として扱う: {units}</translation>
</message>
<message>
<source>Both {one} and {other} are in use, but units are not converted.</source>
<translation>{one} と {other} が混在していますが、単位は換算されません。</translation>
</message>
<message>
<source>{number} is read as radians.</source>
<translation>{number} はラジアンとして読まれます。</translation>
</message>
<message>
<source>The tables would have over {limit:,} numbers. Choose a longer sample time.</source>
<translation>表の数値が {limit:,} 個を超えます。サンプル時間を長くしてください。</translation>
</message>
<message>
<source>The discrete model has no value at some samples.</source>
<translation>離散モデルに値のないサンプルがあります。</translation>
</message>
<message>
<source>It would end at t = {a:.6g}, and not at {b:.6g}.</source>
<translation>t = {b:.6g} ではなく t = {a:.6g} で終わってしまいます。</translation>
</message>
<message>
<source>It would miss “{name}” at t = {t:.6g}.</source>
<translation>t = {t:.6g} の「{name}」を見落としてしまいます。</translation>
</message>
<message>
<source>It would fire “{name}” at t = {t:.6g}, where odegui does not.</source>
<translation>odegui では起こらない「{name}」が t = {t:.6g} で起こってしまいます。</translation>
</message>
<message>
<source>At t = {t:.6g} it would give {name} = {a:.6g}, and not {b:.6g}.</source>
<translation>t = {t:.6g} で {name} が {b:.6g} ではなく {a:.6g} になってしまいます。</translation>
</message>
<message>
<source>A script cannot do {what}, which this set-up needs.</source>
<translation>この設定には{what}が必要ですが、スクリプトでは扱えません。</translation>
</message>
<message>
<source>constraints or implicit equations</source>
<translation>拘束条件または陰的な方程式</translation>
</message>
<message>
<source>the steps of a map</source>
<translation>写像のステップ</translation>
</message>
<message>
<source>a delay</source>
<translation>遅れ</translation>
</message>
<message>
<source>noise</source>
<translation>ノイズ</translation>
</message>
<message>
<source>the torques for an arm's path</source>
<translation>アームの経路のトルク</translation>
</message>
<message>
<source>an input that follows a table</source>
<translation>表に従う入力</translation>
</message>
<message>
<source>the LTV view's feedback</source>
<translation>LTV ビューのフィードバック</translation>
</message>
<message>
<source>a push in mid-run</source>
<translation>計算の途中で押すこと</translation>
</message>
<message>
<source>changes in mid-run</source>
<translation>途中での変更</translation>
</message>
<message>
<source>A script is written only for a run that succeeds.</source>
<translation>スクリプトは、成功する計算についてだけ書き出せます。</translation>
</message>
<message>
<source>contact, in which a body rests on a barrier</source>
<translation>接触（物体が障壁の上にとどまること）</translation>
</message>
<message>
<source>sticking, or sliding along a switch</source>
<translation>固着、または切り替え面に沿ったすべり</translation>
</message>
<message>
<source>an impact at the very start</source>
<translation>開始時刻ちょうどの衝突</translation>
</message>
<message>
<source>events that set each other off in one instant</source>
<translation>同じ瞬間に連鎖するイベント</translation>
</message>
<message>
<source>an event that rests at its zero at the start</source>
<translation>開始時にゼロのまま止まっているイベント</translation>
</message>
<message>
<source>MATLAB cannot run a script of that name. Rename it, for instance to {name}.m.</source>
<translation>この名前のスクリプトは MATLAB で実行できません。{name}.m などに名前を変えてください。</translation>
</message>
<message>
<source>SciPy’s solver all but stands still at t = {t:.6g}.</source>
<translation>SciPy のソルバーは t = {t:.6g} でほとんど進まなくなります。</translation>
</message>
<message>
<source>SciPy’s solver gives up at t = {t:.6g}: {reason}</source>
<translation>SciPy のソルバーは t = {t:.6g} で止まります: {reason}</translation>
</message>
<message>
<source>The script is slow, so it was checked only until t = {t:.3g}.</source>
<translation>スクリプトの実行が遅いため、t = {t:.3g} までしか確認していません。</translation>
</message>
<message>
<source>A script cannot follow this run.</source>
<translation>スクリプトではこの計算を再現できません。</translation>
</message>
<message>
<source>There is no such file or built-in model. The built-in ones are: {names}.</source>
<translation>そのようなファイルも組み込みモデルもありません。組み込みモデルは {names} です。</translation>
</message>
<message>
<source>{column}, as dates</source>
<translation>{column}（日時として）</translation>
</message>
<message>
<source>In row {row}: {message}</source>
<translation>{row} 行目：{message}</translation>
</message>
<message>
<source>“{text}” is not a date or a clock time.</source>
<translation>「{text}」は日付でも時刻でもありません。</translation>
</message>
<message>
<source>“{text}” is not a number.</source>
<translation>「{text}」は数値ではありません。</translation>
</message>
<message>
<source>“{text}” can be read two ways. Write it without a mark for thousands.</source>
<translation>「{text}」は 2 通りに読めます。桁区切りを使わずに書いてください。</translation>
</message>
<message>
<source>“{text}” is not in {unit}, as the column is.</source>
<translation>「{text}」の単位が、この列の単位 {unit} と合いません。</translation>
</message>
<message>
<source>The clock goes back. Put the rows in order, or give each its date.</source>
<translation>時刻が戻っています。行を順に並べるか、各行に日付を付けてください。</translation>
</message>
<message>
<source>oldest first</source>
<translation>古い順</translation>
</message>
<message>
<source>newest first</source>
<translation>新しい順</translation>
</message>
<message>
<source>min:s</source>
<translation>分:秒</translation>
</message>
<message>
<source>h:min</source>
<translation>時:分</translation>
</message>
<message>
<source>These dates need their years.</source>
<translation>この日付には年が必要です。</translation>
</message>
<message>
<source>day first</source>
<translation>日/月/年の順</translation>
</message>
<message>
<source>month first</source>
<translation>月/日/年の順</translation>
</message>
<message>
<source>year first</source>
<translation>年/月/日の順</translation>
</message>
<message>
<source>The date is missing, or is written in another way than the others.</source>
<translation>日付がないか、ほかの行と書き方が違います。</translation>
</message>
<message>
<source>The time zone changes. Write it as an offset, such as +01:00.</source>
<translation>タイムゾーンが途中で変わっています。+01:00 のように時差で書いてください。</translation>
</message>
<message>
<source>“{column}” is read as {way}.</source>
<translation>「{column}」は {way} として読みます。</translation>
</message>
<message>
<source>“{column}” can be read in several ways. Choose one of: {names}.</source>
<translation>「{column}」には複数の読み方があります。次から選んでください: {names}。</translation>
</message>
<message>
<source>It is not clear how these columns make one time: {names}.</source>
<translation>次の列をどう組み合わせて時刻にするのか、はっきりしません: {names}。</translation>
</message>
<message>
<source>A cell is far too long. Is a quotation mark left open?</source>
<translation>長すぎるセルがあります。引用符が閉じられていないのではありませんか？</translation>
</message>
<message>
<source>This kind of file cannot be read. Save the table as CSV, or copy its cells and paste them.</source>
<translation>この種類のファイルは読めません。表を CSV で保存するか、セルをコピーして貼り付けてください。</translation>
</message>
<message>
<source>A table can have at most {size} MB, {rows:,} rows, {columns} columns and {cells:,} cells.</source>
<translation>表の上限は {size} MB、{rows:,} 行、{columns} 列、{cells:,} セルです。</translation>
</message>
<message>
<source>No table was found. It needs two or more columns of numbers, or of times such as 14:05:30.</source>
<translation>表が見つかりません。数値か、14:05:30 のような時刻の列が 2 つ以上必要です。</translation>
</message>
<message>
<source>There are more numbers than headings. Give each column its heading.</source>
<translation>見出しより数値のほうが多くなっています。各列に見出しを付けてください。</translation>
</message>
<message>
<source>There are more numbers than headings. Are commas also the decimal mark?</source>
<translation>見出しより数値のほうが多くなっています。小数点にもコンマを使っていませんか？</translation>
</message>
<message>
<source>A second table seems to begin here. Put runs side by side, or keep one.</source>
<translation>ここから 2 つ目の表が始まるようです。測定を横に並べるか、1 つだけにしてください。</translation>
</message>
<message>
<source>column {number}</source>
<translation>列 {number}</translation>
</message>
<message>
<source>Several columns are called “{name}”. Choose one of: {names}.</source>
<translation>「{name}」という列が複数あります。次から選んでください: {names}。</translation>
</message>
<message>
<source>The table has no column “{name}”. It has: {names}.</source>
<translation>表に「{name}」という列はありません。あるのは {names} です。</translation>
</message>
<message>
<source>“{column}” can be read in several ways: {names}.</source>
<translation>「{column}」には複数の読み方があります: {names}。</translation>
</message>
<message>
<source>It is not clear which column is the time. It could be: {names}.</source>
<translation>どの列が時刻なのか決められません。候補: {names}。</translation>
</message>
<message>
<source>The table has no column for the time of “{column}”.</source>
<translation>「{column}」の時刻にあたる列が表にありません。</translation>
</message>
<message>
<source>“{column}” seems only to count the rows, and no column is a time.</source>
<translation>「{column}」は行の番号のようです。時刻の列が見つかりません。</translation>
</message>
<message>
<source>“{column}” is read as dates, written without marks.</source>
<translation>「{column}」は区切りのない日付として読みます。</translation>
</message>
<message>
<source>Several sheets hold a table. Save the path in a file of its own.</source>
<translation>表のあるシートが複数あります。経路だけを別のファイルに保存してください。</translation>
</message>
<message>
<source>The header needs the columns x and y, and may have t.</source>
<translation>見出しには x と y の列が必要です。t の列は省略できます。</translation>
</message>
<message>
<source>Two columns are both {name}.</source>
<translation>{name} の列が 2 つあります。</translation>
</message>
<message>
<source>It is not clear which column is which. Put a header such as t, x, y above them.</source>
<translation>どの列が何を表すのかわかりません。先頭に t, x, y のような見出しを付けてください。</translation>
</message>
<message>
<source>The unit of “{text}” is unknown. Use m, cm, mm, s or ms.</source>
<translation>「{text}」の単位がわかりません。m、cm、mm、s、ms のいずれかを使ってください。</translation>
</message>
<message>
<source>Column {column} is empty.</source>
<translation>{column} 列目が空です。</translation>
</message>
<message>
<source>A path needs two or more rows with the numbers x and y.</source>
<translation>目標軌道には、x と y の数値が 2 行以上必要です。</translation>
</message>
<message>
<source>The time must be later than in the row before.</source>
<translation>時刻は前の行より後にしてください。</translation>
</message>
<message>
<source>The workbook has a password. Save it without one, or copy its cells.</source>
<translation>ブックにパスワードがかかっています。パスワードなしで保存するか、セルをコピーしてください。</translation>
</message>
<message>
<source>The file cannot be read as a workbook: {reason}. If it is text, call it .csv.</source>
<translation>ブックとして読めません: {reason}。テキストなら、拡張子を .csv にしてください。</translation>
</message>
<message>
<source>The file is not Unicode, and was read as {guess}. If its letters look wrong, choose its encoding, or save it as UTF-8.</source>
<translation>このファイルは Unicode ではないため、{guess} として読み込みました。文字化けしている場合は、文字コードを選ぶか、UTF-8 で保存し直してください。</translation>
</message>
<message>
<source>The file cannot be read: {reason}.</source>
<translation>ファイルを読み込めません：{reason}。</translation>
</message>
<message>
<source>The file is larger than the limit of {size} MB.</source>
<translation>ファイルが上限の {size} MB を超えています。</translation>
</message>
<message>
<source>The file is not text in a known encoding. Choose its encoding, or save it as UTF-8.</source>
<translation>このファイルの文字コードがわかりません。文字コードを選ぶか、UTF-8 で保存し直してください。</translation>
</message>
<message>
<source>There is no encoding {name}. Try cp1252, cp932 or utf-8.</source>
<translation>{name} という文字コードはありません。cp1252、cp932、utf-8 などを指定してください。</translation>
</message>
<message>
<source>The file is not text in the encoding {name}.</source>
<translation>このファイルは文字コード {name} のテキストではありません。</translation>
</message>
<message>
<source>it is read-only</source>
<translation>読み取り専用です</translation>
</message>
<message>
<source>The file cannot be written: {reason}.</source>
<translation>ファイルに書き込めません：{reason}。</translation>
</message>
<message>
<source>The file's name must end in one of: {endings}.</source>
<translation>ファイル名の末尾は {endings} のいずれかにしてください。</translation>
</message>
<message>
<source>This file is named twice, and would be overwritten. Choose another name.</source>
<translation>同じファイルが2回指定されていて、上書きされてしまいます。別の名前にしてください。</translation>
</message>
<message>
<source>The LTV model can be followed only to t = {t:.6g}.</source>
<translation>LTV モデルは、t = {t:.6g} までしか計算できません。</translation>
</message>
<message>
<source>The discrete model blows up at t = {t:.6g}.</source>
<translation>離散モデルは t = {t:.6g} で発散します。</translation>
</message>
<message>
<source>The discrete model cannot follow a change, and ends at t = {t:.6g}.</source>
<translation>離散モデルは途中での変更に追従できないため、t = {t:.6g} で終わります。</translation>
</message>
<message>
<source>The sample time is {ts:g}, to suit this run.</source>
<translation>この計算に合わせて、サンプル周期を {ts:g} にしています。</translation>
</message>
<message>
<source>Holding the feedback for a whole sample makes the discrete loop unstable. Sample faster.</source>
<translation>フィードバックを 1 サンプルの間保持すると、離散ループが不安定になります。サンプル周期を短くしてください。</translation>
</message>
<message>
<source>Tustin's rule has no solution at this sample time. Choose a shorter one.</source>
<translation>このサンプル周期では、双一次変換（Tustin 法）に解がありません。もっと短くしてください。</translation>
</message>
<message>
<source>There is no smooth motion to linearise about.</source>
<translation>線形化の基準にできる、なめらかな運動がありません。</translation>
</message>
<message>
<source>{name} acts with a delay, which B leaves out.</source>
<translation>{name} は遅れて作用しますが、B にはそれが含まれません。</translation>
</message>
<message>
<source>That is on the run without the changes, along which the linear models are taken.</source>
<translation>これは変更のない運動での話です。線形モデルはその運動に沿って作られます。</translation>
</message>
<message>
<source>It has a reset at the very start.</source>
<translation>開始と同時にリセットが起こります。</translation>
</message>
<message>
<source>It starts in contact.</source>
<translation>最初から接触しています。</translation>
</message>
<message>
<source>It starts by sliding along a switch.</source>
<translation>はじめから切り替え面に沿ってすべっています。</translation>
</message>
<message>
<source>To meet the constraints, the offset has become {offsets}.</source>
<translation>拘束条件を満たすため、ずれは {offsets} になりました。</translation>
</message>
<message>
<source>No start near this offset meets the constraints. Choose a smaller one.</source>
<translation>このずれの近くには、拘束条件を満たす初期状態がありません。ずれを小さくしてください。</translation>
</message>
<message>
<source>The linear models cannot follow the change of {names}, and end at t = {t:.6g}.</source>
<translation>線形モデルは {names} の変更に追従できないため、t = {t:.6g} で終わります。</translation>
</message>
<message>
<source>The nonlinear run meets “{name}” at t = {t:.6g}, and the comparison ends there.</source>
<translation>非線形モデルは t = {t:.6g} で「{name}」に達するため、比較はそこで終わります。</translation>
</message>
<message>
<source>A run that is changed on its way has no Lyapunov exponent.</source>
<translation>途中で変更された運動には、リアプノフ指数がありません。</translation>
</message>
<message>
<source>Lyapunov exponent</source>
<translation>リアプノフ指数</translation>
</message>
<message>
<source>A motion that slides, or rests on a barrier, has no Lyapunov exponent.</source>
<translation>滑りや接触を含む運動には、リアプノフ指数がありません。</translation>
</message>
<message>
<source>The run is too short to tell whether an offset keeps growing. Try a later end time.</source>
<translation>計算時間が短く、ずれが増え続けるかどうか分かりません。終了時刻を延ばしてください。</translation>
</message>
<message>
<source>The motion cannot be followed past t = {t:.4g}, so it has no Lyapunov exponent.</source>
<translation>t = {t:.4g} より先の運動を追えないため、リアプノフ指数はありません。</translation>
</message>
<message>
<source>At t = {t:.6g} the motion grazes a surface, or meets two at once, so it has no Lyapunov exponent.</source>
<translation>t = {t:.6g} で運動が面をかすめるか、2 つの面に同時に達するため、リアプノフ指数はありません。</translation>
</message>
<message>
<source>By t = {t:.4g} a small offset is wiped out or infinite, so it has no rate of growth.</source>
<translation>t = {t:.4g} までに小さなずれが消えるか無限大になるため、増大率はありません。</translation>
</message>
<message>
<source>The Lyapunov exponent changes as it is worked out more finely. Try a tighter tolerance.</source>
<translation>細かく計算するほどリアプノフ指数が変わります。許容誤差を小さくしてください。</translation>
</message>
<message>
<source>The equations use the rate of an input, so the inputs cannot be scaled or fed back.</source>
<translation>方程式が入力の時間微分を含むため、入力に倍率やフィードバックをかけられません。</translation>
</message>
<message>
<source>The run leaves for infinity, or has no value, so it has no Lyapunov exponent.</source>
<translation>この実行は発散するか値をもたないため、リアプノフ指数がありません。</translation>
</message>
<message>
<source>Sample time</source>
<translation>サンプル周期</translation>
</message>
<message>
<source>auto</source>
<translation>自動</translation>
</message>
<message>
<source>Inputs off by</source>
<translation>入力ゲイン誤差</translation>
</message>
<message>
<source>Snapshots</source>
<translation>スナップショット</translation>
</message>
<message>
<source>Interpolation</source>
<translation>補間</translation>
</message>
<message>
<source>linear</source>
<translation>1 次</translation>
</message>
<message>
<source>cubic</source>
<translation>3 次</translation>
</message>
<message>
<source>Close the loop (LQR)</source>
<translation>閉ループ制御（LQR）</translation>
</message>
<message>
<source>Steady-state gain</source>
<translation>定常ゲイン</translation>
</message>
<message>
<source>Weight on positions</source>
<translation>位置の重み</translation>
</message>
<message>
<source>Weight on velocities</source>
<translation>速度の重み</translation>
</message>
<message>
<source>Weight on effort</source>
<translation>入力の重み</translation>
</message>
<message>
<source>Threshold</source>
<translation>しきい値</translation>
</message>
<message>
<source>This model has no inputs to scale or to feed back to.</source>
<translation>このモデルには、倍率やフィードバックをかける入力がありません。</translation>
</message>
<message>
<source>A run can have {limit} pushes. Remove them first.</source>
<translation>押せるのは 1 回の計算で {limit} 回までです。先に取り除いてください。</translation>
</message>
<message>
<source>A push needs finite numbers, and must last a while.</source>
<translation>押す力には有限の数値と、0 より長い時間が必要です。</translation>
</message>
<message>
<source>A push acts on inputs, and {name} is none.</source>
<translation>押す力は入力に働きます。{name} は入力ではありません。</translation>
</message>
<message>
<source>A step cannot be 0.</source>
<translation>ステップ幅は 0 にできません。</translation>
</message>
<message>
<source>The sample time must lie between {a:.3g} and the run's {b:.3g}.</source>
<translation>サンプル周期は、{a:.3g} から計算区間の長さ {b:.3g} までの間にしてください。</translation>
</message>
<message>
<source>the first reset, by “{name}”</source>
<translation>「{name}」による最初のリセット</translation>
</message>
<message>
<source>the first contact</source>
<translation>最初の接触</translation>
</message>
<message>
<source>the first switch in the equations</source>
<translation>方程式の最初の切り替え</translation>
</message>
<message>
<source>Linearised up to {cause}, at t = {t:.6g}.</source>
<translation>{cause}（t = {t:.6g}）までを線形化しました。</translation>
</message>
<message>
<source>Feedback is designed for at most {limit} states.</source>
<translation>フィードバックを設計できるのは、状態変数が {limit} 個までの場合です。</translation>
</message>
<message>
<source>No gain can be found for these weights: the inputs cannot steer the motion.</source>
<translation>この重みではゲインが求まりません。入力で運動を制御できないためです。</translation>
</message>
<message>
<source>With so many states, these snapshots would not fit in memory. Take fewer.</source>
<translation>状態変数が多いため、スナップショットがメモリに収まりません。数を減らしてください。</translation>
</message>
<message>
<source>There is no linear model: the run has values beyond {limit:g}.</source>
<translation>{limit:g} を超える値があるため、線形モデルを作れません。</translation>
</message>
<message>
<source>Offsets cannot be followed under constraints. Use free coordinates, such as an angle.</source>
<translation>拘束があると、ずれの成長を追えません。角度などの独立な座標で書いてください。</translation>
</message>
<message>
<source>A choice of “{name}” and {count} more steps is passed over.</source>
<translation>「{name}」ほか {count} 個のステップの設定をひとつ無視しました。</translation>
</message>
<message>
<source>A choice of the step “{name}” is passed over.</source>
<translation>ステップ「{name}」の設定をひとつ無視しました。</translation>
</message>
<message>
<source>A choice that the file was saved with is passed over. {reason}</source>
<translation>ファイルに保存されていた設定をひとつ無視しました。{reason}</translation>
</message>
<message>
<source>The run ends at t = {t:.4g}, before the time that is skipped to.</source>
<translation>計算は、除外する時間内の t = {t:.4g} で終わります。</translation>
</message>
<message>
<source>“{name}” does not happen in the time that is measured.</source>
<translation>「{name}」は測定する時間内に起こりません。</translation>
</message>
<message>
<source>{name} has no value at the end of the run.</source>
<translation>{name} は計算の終わりで値がありません。</translation>
</message>
<message>
<source>Only a map has steps to measure at.</source>
<translation>ステップごとに測れるのは写像だけです。</translation>
</message>
<message>
<source>Final value</source>
<translation>最後の値</translation>
</message>
<message>
<source>{name} at the end</source>
<translation>{name} の最終値</translation>
</message>
<message>
<source>Largest value</source>
<translation>最大値</translation>
</message>
<message>
<source>{name} at its largest</source>
<translation>{name} の最大値</translation>
</message>
<message>
<source>Smallest value</source>
<translation>最小値</translation>
</message>
<message>
<source>{name} at its smallest</source>
<translation>{name} の最小値</translation>
</message>
<message>
<source>Mean</source>
<translation>平均</translation>
</message>
<message>
<source>Mean of {name}</source>
<translation>{name} の平均</translation>
</message>
<message>
<source>Amplitude</source>
<translation>振幅</translation>
</message>
<message>
<source>Amplitude of {name}</source>
<translation>{name} の振幅</translation>
</message>
<message>
<source>Period</source>
<translation>周期</translation>
</message>
<message>
<source>Period of {name}</source>
<translation>{name} の周期</translation>
</message>
<message>
<source>Strongest frequency</source>
<translation>最も強い振動数</translation>
</message>
<message>
<source>Strongest frequency of {name}</source>
<translation>{name} の最も強い振動数</translation>
</message>
<message>
<source>Overshoot</source>
<translation>行き過ぎ量</translation>
</message>
<message>
<source>Overshoot of {name}</source>
<translation>{name} の行き過ぎ量</translation>
</message>
<message>
<source>Settling time</source>
<translation>整定時間</translation>
</message>
<message>
<source>Settling time of {name}</source>
<translation>{name} の整定時間</translation>
</message>
<message>
<source>Time of the first</source>
<translation>最初の時刻</translation>
</message>
<message>
<source>Time of the first “{name}”</source>
<translation>最初の「{name}」の時刻</translation>
</message>
<message>
<source>Time of the last</source>
<translation>最後の時刻</translation>
</message>
<message>
<source>Time of the last “{name}”</source>
<translation>最後の「{name}」の時刻</translation>
</message>
<message>
<source>Count</source>
<translation>回数</translation>
</message>
<message>
<source>Count of “{name}”</source>
<translation>「{name}」の回数</translation>
</message>
<message>
<source>Time at which the run ends</source>
<translation>計算の終了時刻</translation>
</message>
<message>
<source>Largest Lyapunov exponent</source>
<translation>最大リアプノフ指数</translation>
</message>
<message>
<source>Largest multiplier</source>
<translation>最大の乗数</translation>
</message>
<message>
<source>Solver's error</source>
<translation>ソルバーの誤差</translation>
</message>
<message>
<source>Error of {name} at the end</source>
<translation>最後の {name} の誤差</translation>
</message>
<message>
<source>At each step</source>
<translation>各ステップの値</translation>
</message>
<message>
<source>{name} at each step</source>
<translation>各ステップの {name}</translation>
</message>
<message>
<source>At each event</source>
<translation>イベントごとの値</translation>
</message>
<message>
<source>{name} at each “{event}”</source>
<translation>「{event}」ごとの {name}</translation>
</message>
<message>
<source>Every peak</source>
<translation>すべての極大</translation>
</message>
<message>
<source>{name} at each peak</source>
<translation>各極大での {name}</translation>
</message>
<message>
<source>Smallest and largest</source>
<translation>最小値と最大値</translation>
</message>
<message>
<source>{name} at its smallest and largest</source>
<translation>{name} の最小値と最大値</translation>
</message>
<message>
<source>There is no measure {name}. Choose one of {forms}.</source>
<translation>{name} という測定量はありません。{forms} から選んでください。</translation>
</message>
<message>
<source>Write this measure as {form}.</source>
<translation>この測定量は {form} の形で書いてください。</translation>
</message>
<message>
<source>White noise has no value at an instant. Filter it first, as in z' = (noise(t) - z)/tau.</source>
<translation>白色ノイズには瞬間の値がありません。z' = (noise(t) - z)/tau のように先にフィルターを通してください。</translation>
</message>
<message>
<source>The model has no event {name}.</source>
<translation>このモデルに {name} というイベントはありません。</translation>
</message>
<message>
<source>The period of {name} changes with the solver's slightest error.</source>
<translation>{name} の周期は、ソルバーのごくわずかな誤差でも変わってしまいます。</translation>
</message>
<message>
<source>{name} does not swing.</source>
<translation>{name} は振動しません。</translation>
</message>
<message>
<source>{name} does not repeat within the run.</source>
<translation>{name} は計算した時間内では繰り返しません。</translation>
</message>
<message>
<source>{name} does not repeat, or not yet: a transient needs a later end time.</source>
<translation>{name} は繰り返さないか、まだ繰り返していません。過渡状態なら終了時刻を延ばしてください。</translation>
</message>
<message>
<source>{name} dies away, but the time between its peaks keeps changing.</source>
<translation>{name} は減衰しますが、ピークの間隔が変わり続けています。</translation>
</message>
<message>
<source>{name} has no value at some times.</source>
<translation>{name} には値のない時刻があります。</translation>
</message>
<message>
<source>The values do not repeat within the run. They may need more steps to settle.</source>
<translation>この実行の間には値が繰り返しません。落ち着くまでにもっとステップが必要かもしれません。</translation>
</message>
<message>
<source>Overshoot and settling time</source>
<translation>行き過ぎ量と整定時間</translation>
</message>
<message>
<source>{name} ends where it began, so it makes no step.</source>
<translation>{name} は初めと同じ値で終わるため、ステップ応答になりません。</translation>
</message>
<message>
<source>{name} has not reached its peak by the end of the run.</source>
<translation>{name} は計算の終わりまでにピークに達していません。</translation>
</message>
<message>
<source>{name} has not settled by the end of the run.</source>
<translation>{name} は計算の終わりまでに整定していません。</translation>
</message>
<message>
<source>{name} swings too few times for its spectrum to have a peak.</source>
<translation>{name} は振動の回数が少なく、スペクトルにピークがありません。</translation>
</message>
<message>
<source>{name} grows without bound near t = {t:.6g}.</source>
<translation>{name} は t = {t:.6g} の近くで発散します。</translation>
</message>
<message>
<source>A potential is drawn only for values that stay as they are. Clear the changes.</source>
<translation>ポテンシャルは、値が途中で変わらないときだけ描けます。変更を消去してください。</translation>
</message>
<message>
<source>In this run, {V} depends on more than {x}.</source>
<translation>この実行では、{V} は {x} 以外にも依存します。</translation>
</message>
<message>
<source>Ball</source>
<translation>球</translation>
</message>
<message>
<source>Block</source>
<translation>ブロック</translation>
</message>
<message>
<source>Turned block</source>
<translation>傾いたブロック</translation>
</message>
<message>
<source>Rod</source>
<translation>棒</translation>
</message>
<message>
<source>Spring</source>
<translation>ばね</translation>
</message>
<message>
<source>Arrow</source>
<translation>矢印</translation>
</message>
<message>
<source>Trail</source>
<translation>軌跡</translation>
</message>
<message>
<source>Ground</source>
<translation>地面</translation>
</message>
<message>
<source>Wall</source>
<translation>壁</translation>
</message>
<message>
<source>Ring</source>
<translation>輪</translation>
</message>
<message>
<source>Arc of an angle</source>
<translation>角度の弧</translation>
</message>
<message>
<source>Curve</source>
<translation>曲線</translation>
</message>
<message>
<source>Polygon</source>
<translation>多角形</translation>
</message>
<message>
<source>Profile of a family</source>
<translation>添字ごとの分布</translation>
</message>
<message>
<source>Region</source>
<translation>領域</translation>
</message>
<message>
<source>Contour</source>
<translation>等高線</translation>
</message>
<message>
<source>Centre of mass</source>
<translation>重心</translation>
</message>
<message>
<source>Craft</source>
<translation>宇宙船</translation>
</message>
<message>
<source>Named spot</source>
<translation>名前付きの点</translation>
</message>
<message>
<source>Solver steps</source>
<translation>ソルバーのステップ</translation>
</message>
<message>
<source>Equilibria</source>
<translation>平衡点</translation>
</message>
<message>
<source>Sphere</source>
<translation>球</translation>
</message>
<message>
<source>Box</source>
<translation>直方体</translation>
</message>
<message>
<source>Cylinder</source>
<translation>円柱</translation>
</message>
<message>
<source>Cone</source>
<translation>円錐</translation>
</message>
<message>
<source>Wheel</source>
<translation>車輪</translation>
</message>
<message>
<source>Floor</source>
<translation>床</translation>
</message>
<message>
<source>The file is larger than the limit of 1 MB, not counting its table.</source>
<translation>ファイルが、表を除いて上限の 1 MB を超えています。</translation>
</message>
<message>
<source>This file has format {found}; this odegui reads format {known}.</source>
<translation>このファイルの形式は {found} ですが、この odegui が読めるのは形式 {known} です。</translation>
</message>
<message>
<source>{key} must be a finite number.</source>
<translation>{key} は有限の数値にしてください。</translation>
</message>
<message>
<source>This is nested more than {limit} deep.</source>
<translation>入れ子が {limit} 段を超えています。</translation>
</message>
<message>
<source>This is not valid TOML: {reason}. Check that each expression stands between double quotes.</source>
<translation>TOML の書式が正しくありません：{reason}。それぞれの式が二重引用符で囲まれているか確認してください。</translation>
</message>
<message>
<source>The key {key} is missing.</source>
<translation>キー {key} がありません。</translation>
</message>
<message>
<source>“{word}” cannot stand under {key}.</source>
<translation>{key} に「{word}」は指定できません。</translation>
</message>
<message>
<source>{key} has the wrong kind of value: {reason}.</source>
<translation>{key} の値の型が正しくありません：{reason}。</translation>
</message>
<message>
<source>Move it to the top of the file, above the first [table].</source>
<translation>ファイルの先頭（最初の [table] より上）に移してください。</translation>
</message>
<message>
<source>{key} is not a key that can stand here.</source>
<translation>キー {key} はここには書けません。</translation>
</message>
<message>
<source>This can be read as a product or as a component. Put a space before “[”, or name the part.</source>
<translation>積とも成分とも読めます。「[」の前に空白を入れるか、その部分に名前を付けてください。</translation>
</message>
<message>
<source>Put commas between the entries of a row, as in [1, 2; 3, 4], and * between factors that look like entries.</source>
<translation>[1, 2; 3, 4] のように、行の成分はコンマで区切ってください。成分に見える因子の間には * を入れてください。</translation>
</message>
<message>
<source>{f} is a function, as in {call}. Give a quantity of your own another name.</source>
<translation>{f} は {call} のように使う関数です。自分の量には別の名前を付けてください。</translation>
</message>
<message>
<source>{f} is a function, and needs parentheses, as in {call}.</source>
<translation>{f} は関数なので、{call} のようにかっこが必要です。</translation>
</message>
<message>
<source>{f} takes two or more arguments.</source>
<translation>{f} には引数が 2 つ以上必要です。</translation>
</message>
<message>
<source>{f} takes {wanted} argument(s), not {given}.</source>
<translation>{f} の引数は {given} 個ではなく {wanted} 個です。</translation>
</message>
<message>
<source>A program cannot be read. Write only its equations and starts, as in {text}.</source>
<translation>プログラムは読み込めません。{text} のように、方程式と初期値だけを書いてください。</translation>
</message>
<message>
<source>In a file, take this out of the equations, and write {entry} under [{table}].</source>
<translation>ファイルでは、これを方程式から取り除き、[{table}] の下に {entry} と書いてください。</translation>
</message>
<message>
<source>In a file, take this out of the equations, and write {entry} above them.</source>
<translation>ファイルでは、これを方程式から取り除き、その上に {entry} と書いてください。</translation>
</message>
<message>
<source>An event is not written among the equations. Add it under Events, or as [[events]] in a file.</source>
<translation>イベントは方程式の中には書けません。「イベント」タブで追加するか、ファイルでは [[events]] に書いてください。</translation>
</message>
<message>
<source>Leave out “{word}”, and give each statement a line of its own.</source>
<translation>「{word}」は書かずに、式を 1 行に 1 つずつ書いてください。</translation>
</message>
<message>
<source>For {text}, write {call}.</source>
<translation>{text} は {call} と書いてください。</translation>
</message>
<message>
<source>For {text}, define {of}, and write {partial}.</source>
<translation>{text} の代わりに、{of} を定義して {partial} と書いてください。</translation>
</message>
<message>
<source>Derivatives are taken by t only. Write t for {x}, and {rate} for {text}.</source>
<translation>微分は t についてだけです。{x} を t に、{text} を {rate} に書き換えてください。</translation>
</message>
<message>
<source>Write a vector in square brackets, as in [{entries}].</source>
<translation>ベクトルは [{entries}] のように角かっこで書いてください。</translation>
</message>
<message>
<source>There is no function {name}. Write it as in {text}.</source>
<translation>関数 {name} はありません。{text} のように書いてください。</translation>
</message>
<message>
<source>If {name} is a unit, leave it out: equations take plain numbers.</source>
<translation>{name} が単位なら省いてください。式には数値だけを書きます。</translation>
</message>
<message>
<source>Write {operator} without the dot before it.</source>
<translation>{operator} の前のドットを取ってください。</translation>
</message>
<message>
<source>This is nested more than {limit} deep. Give its parts names.</source>
<translation>入れ子が {limit} 段を超えています。部分ごとに名前を付けてください。</translation>
</message>
<message>
<source>This needs an “=”. To go on over two lines, end the first with an operator.</source>
<translation>「=」が必要です。式を次の行に続けるには、行末を演算子にしてください。</translation>
</message>
<message>
<source>A history ends at the start time, as in x(t) = cos(t) for t &lt; 0.</source>
<translation>履歴は開始時刻で終わります。x(t) = cos(t) for t &lt; 0 のように書いてください。</translation>
</message>
<message>
<source>Something is missing after “{text}”.</source>
<translation>「{text}」の後に続くものがありません。</translation>
</message>
<message>
<source>Put “;” between two statements, not a comma.</source>
<translation>式と式の間はコンマではなく「;」で区切ってください。</translation>
</message>
<message>
<source>There is a second “=”. Put each statement on its own line, or “;” between them.</source>
<translation>「=」が 2 つあります。式ごとに改行するか、「;」で区切ってください。</translation>
</message>
<message>
<source>A range belongs after a statement or inside sum(…), as in “for i in 1..N”.</source>
<translation>範囲は「for i in 1..N」のように、式の後ろか sum(…) の中に書きます。</translation>
</message>
<message>
<source>A “]” closes a bracket that was never opened.</source>
<translation>「]」に対応する「[」がありません。</translation>
</message>
<message>
<source>A “)” closes a parenthesis that was never opened.</source>
<translation>「)」に対応する開き括弧がありません。</translation>
</message>
<message>
<source>“{text}” is not expected here.</source>
<translation>ここに「{text}」は書けません。</translation>
</message>
<message>
<source>Write {a}.{b} with a decimal point, or {a}{b}, without a comma.</source>
<translation>小数点を使って {a}.{b} と書くか、コンマなしで {a}{b} と書いてください。</translation>
</message>
<message>
<source>There is no “==”. Write one “=”.</source>
<translation>「==」は使えません。「=」を 1 つだけ書いてください。</translation>
</message>
<message>
<source>There is no “{sign}”. Write {test}.</source>
<translation>「{sign}」は使えません。{test} と書いてください。</translation>
</message>
<message>
<source>“{a}{b}” is not a number. Write one such as 1.5 or 3/2.</source>
<translation>「{a}{b}」は数値ではありません。1.5 や 3/2 のように書いてください。</translation>
</message>
<message>
<source>Two numbers stand side by side. Write {a}{b} or {a}*{b}.</source>
<translation>数値が 2 つ並んでいます。{a}{b} または {a}*{b} と書いてください。</translation>
</message>
<message>
<source>“/{a}{b}” can be read two ways. Write /({a} {b}) or /{a} * {b}.</source>
<translation>「/{a}{b}」は 2 通りに読めます。/({a} {b}) または /{a} * {b} と書いてください。</translation>
</message>
<message>
<source>The exponent can be read two ways. Write ^({a}{joint}{b}) or ^({a}){joint}{b}.</source>
<translation>指数が 2 通りに読めます。^({a}{joint}{b}) または ^({a}){joint}{b} と書いてください。</translation>
</message>
<message>
<source>A raised exponent must be a whole number. Use ^(…) for others.</source>
<translation>上付き文字の指数は整数に限ります。それ以外は ^(…) と書いてください。</translation>
</message>
<message>
<source>Write a partial derivative as in ∂H/∂p, ∂²V/∂x² or ∂²V/(∂x ∂y).</source>
<translation>偏微分は ∂H/∂p、∂²V/∂x²、∂²V/(∂x ∂y) のように書いてください。</translation>
</message>
<message>
<source>Write an index without a space before “[”, and a product with round parentheses.</source>
<translation>添字は「[」の前に空白を入れずに、積は丸かっこで書いてください。</translation>
</message>
<message>
<source>The rows of a matrix must be equally long, not {a} and {b}.</source>
<translation>行列の各行は同じ長さにしてください。{a} 個の行と {b} 個の行があります。</translation>
</message>
<message>
<source>{name} is not a function.</source>
<translation>{name} は関数ではありません。</translation>
</message>
<message>
<source>“=” cannot stand inside brackets. Compare with &lt;, &gt;, &lt;= or &gt;=.</source>
<translation>「=」は括弧の中には書けません。&lt;、&gt;、&lt;=、&gt;= で比較してください。</translation>
</message>
<message>
<source>A “{closer}” is missing: what was opened here is never closed.</source>
<translation>「{closer}」がありません。ここで開いたものが閉じられていません。</translation>
</message>
<message>
<source>This power of {f} can be read two ways. Write a{f}(x), or {f}(x)^(…).</source>
<translation>この {f} の累乗は 2 通りに読めます。a{f}(x) または {f}(x)^(…) と書いてください。</translation>
</message>
<message>
<source>Write this power of {f} as {f}(x)^(…).</source>
<translation>{f} のこのべき乗は {f}(x)^(…) と書いてください。</translation>
</message>
<message>
<source>log takes one argument. Write log(x)/log(b) for a base, and decimals with a point.</source>
<translation>log の引数は 1 つです。底を指定するには log(x)/log(b) と書き、小数点にはピリオドを使ってください。</translation>
</message>
<message>
<source>An event can wait for one equation. Give each its own event.</source>
<translation>1つのイベントが待てる等式は1つです。等式ごとにイベントを分けてください。</translation>
</message>
<message>
<source>Write this as in for = "i in 1..N".</source>
<translation>for = "i in 1..N" のように書いてください。</translation>
</message>
<message>
<source>One expression is needed here.</source>
<translation>ここには式が 1 つ必要です。</translation>
</message>
<message>
<source>A map goes in steps, and has no rates. Write either steps or primes, not both.</source>
<translation>写像はステップごとに進むので、変化率がありません。ステップかプライムのどちらか一方で書いてください。</translation>
</message>
<message>
<source>In a map, write {x} with its step, as in {x}[{n}], {x}[{n}+1] or {x}[0].</source>
<translation>写像では、{x}[{n}]、{x}[{n}+1]、{x}[0] のように {x} にステップを付けて書いてください。</translation>
</message>
<message>
<source>{x} is not known at an earlier step here. Keep it in a state of its own.</source>
<translation>ここでは {x} の前のステップの値がわかりません。専用の状態に保存してください。</translation>
</message>
<message>
<source>A new line begins a new row. To go on with an entry, end the line with its operator.</source>
<translation>改行すると次の行の成分になります。成分を続けるには、演算子を行末に置いてください。</translation>
</message>
<message>
<source>This line has over {limit:,} signs and names.</source>
<translation>この行の記号と名前が {limit:,} 個を超えています。</translation>
</message>
<message>
<source>A backslash has no meaning here. Write theta or θ, sin(x) and a/b, without LaTeX commands.</source>
<translation>バックスラッシュ（円記号）は使えません。LaTeX のコマンドを使わず、theta や θ、sin(x)、a/b のように書いてください。</translation>
</message>
<message>
<source>Write a choice as if(condition, a, b). That is a where the condition holds, and b elsewhere.</source>
<translation>場合分けは if(条件, a, b) と書いてください。条件が成り立つときは a、それ以外では b になります。</translation>
</message>
<message>
<source>“.” has no meaning here. A component is r.x, and a dot product is dot(a, b).</source>
<translation>「.」はここでは意味を持ちません。成分は r.x、内積は dot(a, b) と書きます。</translation>
</message>
<message>
<source>Use round parentheses in place of “{character}”.</source>
<translation>「{character}」の代わりに丸括弧を使ってください。</translation>
</message>
<message>
<source>“%” has no meaning here. Begin a comment with #, and write a remainder as mod(a, b).</source>
<translation>「%」は使えません。コメントは # で始め、余りは mod(a, b) と書いてください。</translation>
</message>
<message>
<source>Write a second derivative with two single primes, as in x''.</source>
<translation>2 階微分は、x'' のように「'」を 2 つ並べて書いてください。</translation>
</message>
<message>
<source>“{character}” has no meaning in an equation.</source>
<translation>「{character}」は方程式には使えません。</translation>
</message>
<message>
<source>{tool}: this does not apply to a model with noise.</source>
<translation>{tool}: ノイズのあるモデルには使えません。</translation>
</message>
<message>
<source>{tool}: this does not apply to a model with a delay, whose state is its whole past.</source>
<translation>{tool}: 遅れのあるモデルは過去の全体が状態なので、使えません。</translation>
</message>
<message>
<source>{tool}: this does not apply to a map, which goes in steps.</source>
<translation>{tool}: ステップごとに進む写像には使えません。</translation>
</message>
<message>
<source>{name} must be a finite number.</source>
<translation>{name} は有限の数値にしてください。</translation>
</message>
<message>
<source>{name} must be above {limit}.</source>
<translation>{name} は {limit} より大きくしてください。</translation>
</message>
<message>
<source>{name} must be {limit} or more.</source>
<translation>{name} は {limit} 以上にしてください。</translation>
</message>
<message>
<source>{name} is a switch: it must be 0 or 1.</source>
<translation>{name} はスイッチです。0 か 1 にしてください。</translation>
</message>
<message>
<source>{name} must be a whole number.</source>
<translation>{name} は整数にしてください。</translation>
</message>
<message>
<source>A finite number is needed here.</source>
<translation>ここには有限の数値が必要です。</translation>
</message>
<message>
<source>“{text}” can be read two ways. Write it without the comma.</source>
<translation>「{text}」は 2 通りに読めます。コンマを使わずに書いてください。</translation>
</message>
<message>
<source>“{text}” is not a number. Type one such as 9.8, 1e-3 or pi/2.</source>
<translation>「{text}」は数値ではありません。9.8、1e-3、pi/2 のように入力してください。</translation>
</message>
<message>
<source>Profile of {x}</source>
<translation>{x} の分布</translation>
</message>
<message>
<source>{y} against {x}</source>
<translation>{y} 対 {x}</translation>
</message>
<message>
<source>Along {x}</source>
<translation>{x} 軸上の運動</translation>
</message>
<message>
<source>Motion</source>
<translation>運動</translation>
</message>
<message>
<source>On springs</source>
<translation>ばねでつないだ物体</translation>
</message>
<message>
<source>On a spring</source>
<translation>ばねにつないだ物体</translation>
</message>
<message>
<source>Measured from {x} = {rest}.</source>
<translation>{x} = {rest} から測った位置です。</translation>
</message>
<message>
<source>As a pendulum</source>
<translation>振り子として表示</translation>
</message>
<message>
<source>{name}{group} is read as {name} times {group}. Write {name}(t) for its value, or {name}*{group}.</source>
<translation>{name}{group} は {name} と {group} の積として読まれます。値なら {name}(t)、積なら {name}*{group} と書いてください。</translation>
</message>
<message>
<source>{number} is read as a power of ten. For {factor} times your {name}, write {factor}*{name}.</source>
<translation>{number} は 10 のべき乗を含む数として読みます。{name} の {factor} 倍なら {factor}*{name} と書いてください。</translation>
</message>
<message>
<source>direction must be "rising", "falling" or "either", not {found}.</source>
<translation>direction は {found} ではなく、"rising"、"falling"、"either" のいずれかにしてください。</translation>
</message>
<message>
<source>Families can give a model at most {limit} events.</source>
<translation>for で作れるイベントは {limit} 個までです。</translation>
</message>
<message>
<source>A reset gives a state a new value, as in y' = -y'.</source>
<translation>リセットでは、y' = -y' のように状態変数に新しい値を代入します。</translation>
</message>
<message>
<source>{name} cannot be reset: only a state can, which is a name with an initial value.</source>
<translation>{name} はリセットできません。リセットできるのは状態変数（初期値をもつ変数）だけです。</translation>
</message>
<message>
<source>{name} is reset twice by one event.</source>
<translation>1 つのイベントで {name} が 2 回リセットされています。</translation>
</message>
<message>
<source>An event needs either when or every.</source>
<translation>イベントには when と every のどちらか一方が必要です。</translation>
</message>
<message>
<source>every must be a constant period, made of numbers and parameters.</source>
<translation>every は、数値とパラメータだけで表した一定の周期にしてください。</translation>
</message>
<message>
<source>A comparison fires as it becomes true, and this direction is the opposite. Leave it out.</source>
<translation>不等式のイベントは成立した瞬間に起こりますが、この向きはその逆です。向きの指定を外してください。</translation>
</message>
<message>
<source>event {number}</source>
<translation>イベント {number}</translation>
</message>
<message>
<source>mod never crosses zero. For an event at a fixed period, write every = "{p}".</source>
<translation>mod はゼロを横切りません。一定周期のイベントには every = "{p}" と書いてください。</translation>
</message>
<message>
<source>mod never crosses zero. For an event at each wrap, write when = "{wave}".</source>
<translation>mod はゼロを横切りません。一周ごとのイベントには when = "{wave}" と書いてください。</translation>
</message>
<message>
<source>stop must be true, a count or the name of a parameter, not {found}.</source>
<translation>stop は {found} ではなく、true、回数、パラメータ名のいずれかにしてください。</translation>
</message>
<message>
<source>A constraint, and an arm that follows a path, can have no delay and no noise.</source>
<translation>拘束や、経路をたどるアームには、遅れもノイズも使えません。</translation>
</message>
<message>
<source>Filter it first, as in z' = (noise(t) - z)/tau, and use z.</source>
<translation>z' = (noise(t) - z)/tau のように先にフィルターを通し、z を使ってください。</translation>
</message>
<message>
<source>White noise has no value at an instant, so it can only be added, with a factor before it.</source>
<translation>白色ノイズには瞬間の値がないため、係数を掛けて加えることしかできません。</translation>
</message>
<message>
<source>White noise has no value at an instant, so a start or an event cannot use it.</source>
<translation>白色ノイズには瞬間の値がないため、初期値やイベントには使えません。</translation>
</message>
<message>
<source>A point needs two or three expressions with commas between them, as in “x, y”, or such a vector.</source>
<translation>点は「x, y」のようにコンマで区切った 2 つか 3 つの式、またはその大きさのベクトルで書いてください。</translation>
</message>
<message>
<source>A solid is turned by a 3×3 rotation matrix, such as rotz(angle).</source>
<translation>立体の向きは、rotz(angle) のような 3×3 の回転行列で指定してください。</translation>
</message>
<message>
<source>The min of {name} must be below its max.</source>
<translation>{name} の min は max より小さくしてください。</translation>
</message>
<message>
<source>If s is Laplace's variable:</source>
<translation>s がラプラス変数の場合:</translation>
</message>
<message>
<source>Define it, as in {name}(t) = sin(t).</source>
<translation>{name}(t) = sin(t) のように定義してください。</translation>
</message>
<message>
<source>If it is a function, define it, as in {name}(s) = s^2.</source>
<translation>関数なら、{name}(s) = s^2 のように定義してください。</translation>
</message>
<message>
<source>{key} is a key of the file, and cannot be a name in [{table}].</source>
<translation>{key} はファイルのキーなので、[{table}] の中で名前として使えません。</translation>
</message>
<message>
<source>Move it to [solver].</source>
<translation>[solver] に移してください。</translation>
</message>
<message>
<source>t_end is a key of the file, not a parameter.</source>
<translation>t_end はファイルのキーで、パラメータではありません。</translation>
</message>
<message>
<source>Model</source>
<translation>モデル</translation>
</message>
<message>
<source>d and dt are your own names here, so “d x/dt” can be read two ways. Write d*x/dt or x'.</source>
<translation>d と dt が変数として定義されているため、「d x/dt」は 2 通りに読めます。d*x/dt または x' と書いてください。</translation>
</message>
<message>
<source>“{name}” cannot be a name: use letters and digits, a letter first.</source>
<translation>「{name}」は名前に使えません。文字と数字を使い、先頭は文字にしてください。</translation>
</message>
<message>
<source>The parameter {name} must be a number.</source>
<translation>パラメータ {name} は数値にしてください。</translation>
</message>
<message>
<source>A force needs a lagrangian. Without one, write it into its equation.</source>
<translation>力には lagrangian が必要です。ない場合は、力をその方程式の中に書いてください。</translation>
</message>
<message>
<source>The input {u} must be a function of t, but uses {x}. Make it a definition.</source>
<translation>入力 {u} は t の関数に限りますが、{x} を含んでいます。入力ではなく定義にしてください。</translation>
</message>
<message>
<source>The path must be a function of t and parameters.</source>
<translation>目標軌道は t とパラメータの関数にしてください。</translation>
</message>
<message>
<source>links must name two parameters.</source>
<translation>links にはパラメータ名を 2 つ指定してください。</translation>
</message>
<message>
<source>Inside the block of {name}</source>
<translation>{name} のブロックの内部</translation>
</message>
<message>
<source>The model has no quantity {name}.</source>
<translation>このモデルに {name} という量はありません。</translation>
</message>
<message>
<source>A table can be repeated at most {limit} times.</source>
<translation>1 つの表を繰り返せるのは {limit} 回までです。</translation>
</message>
<message>
<source>{key} needs {count} numbers.</source>
<translation>{key} には {count} 個の数が必要です。</translation>
</message>
<message>
<source>This point has {count} coordinates, but the scene's first has {first}.</source>
<translation>この点の座標は {count} 個ですが、シーンの最初の点は {first} 個です。</translation>
</message>
<message>
<source>{name} is in use already. Choose another name.</source>
<translation>{name} はすでに使われています。別の名前にしてください。</translation>
</message>
<message>
<source>over needs one new name for a curve, and two for a region or a contour.</source>
<translation>over には、曲線なら 1 つ、領域や等高線なら 2 つの新しい名前が必要です。</translation>
</message>
<message>
<source>A scene can have one floor, and that cannot move.</source>
<translation>シーンに置ける床は 1 つで、動かすことはできません。</translation>
</message>
<message>
<source>Scene {number}</source>
<translation>シーン {number}</translation>
</message>
<message>
<source>A scene whose points have {count} coordinates has no {kind}. It has: {kinds}.</source>
<translation>座標が {count} 個のシーンでは {kind} を使えません。使えるもの: {kinds}。</translation>
</message>
<message>
<source>A scene in space has one scale. Leave out its axes.</source>
<translation>3 次元のシーンの縮尺は 1 つです。axes を削除してください。</translation>
</message>
<message>
<source>A shape of the kind {kind} needs the key {key}.</source>
<translation>種類が {kind} の図形には、キー {key} が必要です。</translation>
</message>
<message>
<source>A shape of the kind {kind} has no key {key}.</source>
<translation>種類が {kind} の図形には、キー {key} はありません。</translation>
</message>
<message>
<source>A handle sets states and parameters, and {name} is neither.</source>
<translation>ハンドルで設定できるのは状態変数とパラメータですが、{name} はどちらでもありません。</translation>
</message>
<message>
<source>Look for a mass or length of zero, or a pose in which a coordinate has no effect.</source>
<translation>質量や長さが 0 になっていないか、ある座標が運動に影響しなくなる姿勢がないか確認してください。</translation>
</message>
<message>
<source>Look for a division by zero, or the root or logarithm of a negative number.</source>
<translation>0 での割り算や、負の数の平方根・対数がないか確認してください。</translation>
</message>
<message>
<source>Write {guarded}, with the term's limit there in place of the dots.</source>
<translation>{guarded} と書き、「…」にはその点での極限値を入れてください。</translation>
</message>
<message>
<source>{term}, on line {line}, is 0/0.</source>
<translation>{line} 行目の {term} が 0/0 になります。</translation>
</message>
<message>
<source>{term}, on line {line}, has no value.</source>
<translation>{line} 行目の {term} の値が定まりません。</translation>
</message>
<message>
<source>To end the run there, add an event with when = "{edge}" and stop = true.</source>
<translation>そこで計算を終えるには、when = "{edge}"、stop = true のイベントを追加してください。</translation>
</message>
<message>
<source>The start of {name} has no value with these parameters.</source>
<translation>このパラメータでは、{name} の初期値が定まりません。</translation>
</message>
<message>
<source>This holds for the values at the start, which change at t = {t:.4g}.</source>
<translation>これは開始時の値についての結果です。値は t = {t:.4g} で変わります。</translation>
</message>
<message>
<source>No start that meets this equation can be found. Check it, or start nearer to a solution.</source>
<translation>この式を満たす初期値が見つかりません。式を確かめるか、解に近い初期値にしてください。</translation>
</message>
<message>
<source>The delay of a rate must be above 0.</source>
<translation>変化率の遅れは 0 より大きくしてください。</translation>
</message>
<message>
<source>The period of “{name}”, every, must be above 0.</source>
<translation>「{name}」の周期 every は 0 より大きくしてください。</translation>
</message>
<message>
<source>{name} counts events, so it must be a whole number, 1 or more.</source>
<translation>{name} はイベントの回数なので、1 以上の整数にしてください。</translation>
</message>
<message>
<source>The change at t = {t:.6g} jumps past “{name}”, which does not fire, since a jump is no crossing.</source>
<translation>t = {t:.6g} の変更は「{name}」を飛び越えます。飛び越えは通過とみなさないので、イベントは起きません。</translation>
</message>
<message>
<source>On line {line}, {rate} is multiplied by {name}, which is 0.</source>
<translation>{line} 行目で {rate} に掛かっている {name} が 0 です。</translation>
</message>
<message>
<source>Start with another value.</source>
<translation>別の値から始めてください。</translation>
</message>
<message>
<source>End the run before then.</source>
<translation>その前に実行を終えてください。</translation>
</message>
<message>
<source>On line {line}, what multiplies {rate} is 0.</source>
<translation>{line} 行目で、{rate} の係数が 0 です。</translation>
</message>
<message>
<source>It holds {values}.</source>
<translation>この係数は {values} を含みます。</translation>
</message>
<message>
<source>The equations on line {lines} cannot tell {names} apart there.</source>
<translation>{lines} 行目の方程式では、そこで {names} を区別できません。</translation>
</message>
<message>
<source>The motion is too fast to be followed for so long. Try an earlier end time.</source>
<translation>運動が速すぎて、これほど長い時間は追えません。終了時刻を早めてください。</translation>
</message>
<message>
<source>At the start, this constraint follows from the others, so their forces cannot be told apart.</source>
<translation>開始時点でこの拘束条件は他の拘束条件から導かれるため、それぞれの力を区別できません。</translation>
</message>
<message>
<source>Leave it out. If it is needed later, as in a linkage that starts flat, start a little aside.</source>
<translation>この式を省いてください。一直線の姿勢から始まるリンク機構のように後で必要になる場合は、少しずらして始めてください。</translation>
</message>
<message>
<source>The start missed the constraints, and was moved to the nearest that meets them: {values}.</source>
<translation>初期値が拘束条件を満たさないため、条件を満たす最も近い値に直しました: {values}。</translation>
</message>
<message>
<source>The motion starts on “{name}”, which does not say which side is solid, so nothing holds it there. Write direction = "falling" if it is solid where {gap} &lt; 0, and "rising" if it is where {gap} &gt; 0.</source>
<translation>運動は「{name}」の面上から始まりますが、どちら側が壁かの指定がないため、物体は支えられません。{gap} &lt; 0 の側が壁なら direction = "falling"、{gap} &gt; 0 の側なら "rising" と書いてください。</translation>
</message>
<message>
<source>Which side of {gap} = 0 is solid?</source>
<translation>{gap} = 0 のどちら側が壁ですか？</translation>
</message>
<message>
<source>“{name}” falls on the start, where no event fires. Add at_start = true.</source>
<translation>「{name}」は開始時刻に重なるため発生しません。at_start = true を追加してください。</translation>
</message>
<message>
<source>The condition of “{name}” is already true at the start, so it fires only after it has been false. To fire it at the start too, add at_start = true.</source>
<translation>「{name}」の条件は開始時にすでに成り立っているため、一度成り立たなくなるまで発生しません。開始時にも発生させるには at_start = true を追加してください。</translation>
</message>
<message>
<source>The function of “{name}” only jumps, and a jump is no zero. Write a comparison.</source>
<translation>「{name}」の関数は値が跳ぶだけで、零点をもちません。不等式で書いてください。</translation>
</message>
<message>
<source>“{name}” comes within rounding errors of firing, and is taken not to fire.</source>
<translation>「{name}」は丸め誤差の範囲まで条件に近づきますが、発生しないものとして扱います。</translation>
</message>
<message>
<source>atol = {atol:g} hides the motion of {names}, so its values and events cannot be trusted. Set atol to auto.</source>
<translation>atol = {atol:g} では {names} の動きが誤差に埋もれ、値もイベントも信頼できません。atol を auto にしてください。</translation>
</message>
<message>
<source>These equations magnify the least error, so from about t = {t:.3g} the run cannot be trusted.</source>
<translation>この方程式はわずかな誤差も拡大するため、およそ t = {t:.3g} 以降の計算は信頼できません。</translation>
</message>
<message>
<source>At step {t:.0f} the run lands exactly on an unstable fixed point. Rounding has probably put it there.</source>
<translation>ステップ {t:.0f} で、実行がちょうど不安定な不動点に乗りました。おそらく丸め誤差のためです。</translation>
</message>
<message>
<source>The run lasts from t = {a:.9g} to {b:.9g}, and has no values outside.</source>
<translation>計算結果は t = {a:.9g} から {b:.9g} までで、その外には値がありません。</translation>
</message>
<message>
<source>The solution that the first guess chose may end here.</source>
<translation>推定値で選んだ解が、ここで途切れている可能性があります。</translation>
</message>
<message>
<source>The run is cut short at t = {t:.7g}, where the course that its feedback follows ends.</source>
<translation>フィードバックが追う軌道が t = {t:.7g} で終わるため、計算はそこで打ち切られます。</translation>
</message>
<message>
<source>The run has ended before the change at t = {t:.6g}.</source>
<translation>t = {t:.6g} の変更より前に、計算は終わっています。</translation>
</message>
<message>
<source>Write a block on the right of the “=”, as in y = 1/(s + 1) u.</source>
<translation>ブロックは y = 1/(s + 1) u のように「=」の右に書いてください。</translation>
</message>
<message>
<source>A start or a history cannot hold a block.</source>
<translation>初期値や履歴にはブロックを使えません。</translation>
</message>
<message>
<source>A block starts at rest, so {y} can have no start. Take {y}(0) out.</source>
<translation>ブロックは静止状態から始まるので、{y} に初期値は付けられません。{y}(0) を消してください。</translation>
</message>
<message>
<source>Name a block as in G(s) = 1/(s + 1), and use it as in y = G(s) u.</source>
<translation>G(s) = 1/(s + 1) のようにブロックに名前を付け、y = G(s) u のように使ってください。</translation>
</message>
<message>
<source>Here s is in a term that multiplies no signal.</source>
<translation>s を含むこの項は、どの信号にも掛かっていません。</translation>
</message>
<message>
<source>Give a derivative a filter, as in s/(1 + 0.01 s).</source>
<translation>微分には s/(1 + 0.01 s) のようにフィルターを付けてください。</translation>
</message>
<message>
<source>This block has more zeros than poles, so it cannot be built.</source>
<translation>このブロックは極より零点が多いため、実現できません。</translation>
</message>
<message>
<source>These equations are too large for their slopes to be worked out. Try fewer states.</source>
<translation>方程式が大きすぎて偏微分を求められません。状態の数を減らしてください。</translation>
</message>
<message>
<source>Too many names here are used before they are defined. Reorder them.</source>
<translation>定義より前に使われている名前が多すぎます。順序を入れ替えてください。</translation>
</message>
<message>
<source>A condition can join at most {limit} comparisons.</source>
<translation>1つの条件に組み合わせられる比較は {limit} 個までです。</translation>
</message>
<message>
<source>{name} is a built-in name, and cannot be given a value.</source>
<translation>{name} は組み込みの名前なので、値を代入できません。</translation>
</message>
<message>
<source>{name} is given a value twice.</source>
<translation>{name} に値が 2 回代入されています。</translation>
</message>
<message>
<source>These depend on each other in a circle: {names}.</source>
<translation>定義が循環しています：{names}。</translation>
</message>
<message>
<source>A model can have at most {limit} states.</source>
<translation>モデルの状態変数は {limit} 個までです。</translation>
</message>
<message>
<source>All initial values must be at one time, not {a:g} and {b:g}.</source>
<translation>初期値の時刻が {a:g} と {b:g} に分かれています。1 つにそろえてください。</translation>
</message>
<message>
<source>The start time is too large to compute with.</source>
<translation>初期時刻が大きすぎて計算できません。</translation>
</message>
<message>
<source>{x} is no state, so it cannot have a history.</source>
<translation>{x} は状態ではないため、履歴をもてません。</translation>
</message>
<message>
<source>A history ends at the start time, t = {t:g}.</source>
<translation>履歴は開始時刻 t = {t:g} で終わります。</translation>
</message>
<message>
<source>The start time must be a plain number, as in {f}(0) = ….</source>
<translation>初期時刻は、{f}(0) = … のように数値で書いてください。</translation>
</message>
<message>
<source>A history must be a formula of t and parameters.</source>
<translation>履歴は t とパラメータの式にしてください。</translation>
</message>
<message>
<source>{name} drops out of this equation, so the mass matrix is singular.</source>
<translation>この方程式から {name} が消えるため、質量行列が特異になります。</translation>
</message>
<message>
<source>The equation is not linear in {name}, so it may have several solutions. Choose one with a first guess, as in {name}({t:g}) = 1.</source>
<translation>この式は {name} について線形でないため、解が複数あるかもしれません。{name}({t:g}) = 1 のように推定値を書いて、1 つを選んでください。</translation>
</message>
<message>
<source>Written out, the equations have over {limit:,} operations.</source>
<translation>展開すると、方程式の演算が {limit:,} 個を超えます。</translation>
</message>
<message>
<source>This equation is one too many for its unknowns, and {name} has none.</source>
<translation>この方程式は未知数に対して 1 つ余分で、{name} を決める方程式がありません。</translation>
</message>
<message>
<source>The model needs a differential equation and an initial value.</source>
<translation>モデルには微分方程式と初期値が必要です。</translation>
</message>
<message>
<source>An example is {text}.</source>
<translation>たとえば {text} のように書きます。</translation>
</message>
<message>
<source>No equation gives {rate}, and no event resets {x}.</source>
<translation>{rate} を決める方程式も、{x} をリセットするイベントもありません。</translation>
</message>
<message>
<source>A map can have no Lagrangian, constraint or reset. Write a choice with if(…).</source>
<translation>写像にはラグランジアン、拘束、リセットを使えません。場合分けは if(…) で書いてください。</translation>
</message>
<message>
<source>A constraint needs an unknown force, such as T, in the equations of motion.</source>
<translation>拘束条件には、運動方程式の中に未知の力（T など）が必要です。</translation>
</message>
<message>
<source>This equation holds no derivative, and defines no new name.</source>
<translation>この方程式は微分を含まず、新しい名前も定義していません。</translation>
</message>
<message>
<source>This equation gives {x}, so {x}({t:g}) cannot be an initial value too.</source>
<translation>{x} はこの方程式で決まるため、初期値 {x}({t:g}) は指定できません。</translation>
</message>
<message>
<source>There must be as many equations as unknowns, but there are {given} for {wanted}: {names}.</source>
<translation>方程式と未知数は同じ数だけ必要ですが、方程式は {given} 個、未知数は {wanted} 個（{names}）です。</translation>
</message>
<message>
<source>A Lagrangian can hold no delay and no noise. Write that term as a force.</source>
<translation>ラグランジアンには遅れもノイズも入れられません。その項は力として書いてください。</translation>
</message>
<message>
<source>The Lagrangian holds no velocity, such as x'.</source>
<translation>ラグランジアンに x' のような速度が含まれていません。</translation>
</message>
<message>
<source>A Lagrangian can hold coordinates and velocities, but no higher derivative.</source>
<translation>ラグランジアンに使えるのは座標と速度だけです。2 階以上の微分は使えません。</translation>
</message>
<message>
<source>{name} is not a coordinate of the Lagrangian.</source>
<translation>{name} はラグランジアンの座標ではありません。</translation>
</message>
<message>
<source>Written out, the functions and families have over {limit:,} terms.</source>
<translation>関数と添字付きの式を展開すると、項の数が {limit:,} を超えます。</translation>
</message>
<message>
<source>Add for = "{loops}" to its table.</source>
<translation>そのテーブルに for = "{loops}" を追加してください。</translation>
</message>
<message>
<source>Each argument of {f} needs a name of its own.</source>
<translation>{f} の引数には、それぞれ別の名前を付けてください。</translation>
</message>
<message>
<source>{name} is an index or an argument here. Write {name}*(…).</source>
<translation>ここでの {name} は添字か引数です。{name}*(…) と書いてください。</translation>
</message>
<message>
<source>A sum needs a range, as in sum(x[i] for i in 1..N).</source>
<translation>和には sum(x[i] for i in 1..N) のように範囲が必要です。</translation>
</message>
<message>
<source>Write the rate of {f}(x) as {f}(x)'.</source>
<translation>{f}(x) の時間微分は {f}(x)' と書いてください。</translation>
</message>
<message>
<source>The function {f} uses itself, which a function cannot do.</source>
<translation>関数 {f} が自分自身を使っています。関数は自分自身を使えません。</translation>
</message>
<message>
<source>Only a function of one argument can have primes, and at most six.</source>
<translation>プライムを付けられるのは引数が 1 つの関数だけで、6 個までです。</translation>
</message>
<message>
<source>A bound or an index must be a whole number, not {value:g}.</source>
<translation>範囲の端と添字は整数にしてください。{value:g} は整数ではありません。</translation>
</message>
<message>
<source>A range can use parameters and indices, but no member such as {name}.</source>
<translation>範囲に使えるのはパラメータと添字です。{name} のような要素は使えません。</translation>
</message>
<message>
<source>The index of {x}[…] uses {name}, which is no parameter.</source>
<translation>{x}[…] の添字にある {name} はパラメータではありません。</translation>
</message>
<message>
<source>Write a product with round parentheses.</source>
<translation>積は丸かっこで書いてください。</translation>
</message>
<message>
<source>Add “for {loops}” at the end of the statement.</source>
<translation>文の末尾に「for {loops}」を付けてください。</translation>
</message>
<message>
<source>Write a number for it, or a sum, as in {total}.</source>
<translation>添字を数にするか、{total} のように和を書いてください。</translation>
</message>
<message>
<source>Give it a value, as in {name} = {value}.</source>
<translation>{name} = {value} のように値を与えてください。</translation>
</message>
<message>
<source>{name} is not defined.</source>
<translation>{name} が定義されていません。</translation>
</message>
<message>
<source>Add it, as in {start} = {value}.</source>
<translation>{start} = {value} のように追加してください。</translation>
</message>
<message>
<source>Write {start} = … in place of {name} = …, which is a constant.</source>
<translation>{name} = … は定数になります。代わりに {start} = … と書いてください。</translation>
</message>
<message>
<source>The initial value {start} is missing.</source>
<translation>初期値 {start} がありません。</translation>
</message>
<message>
<source>A dead time is written exp(-L s), with a minus sign.</source>
<translation>むだ時間は exp(-L s) のように、負の符号を付けて書きます。</translation>
</message>
<message>
<source>In a map, write an earlier step as {x}[n-1].</source>
<translation>写像では、前のステップを {x}[n-1] と書いてください。</translation>
</message>
<message>
<source>A delay must be constant, as in {x}(t - d). For a product, write {x}*(…).</source>
<translation>遅れは {x}(t - d) のように一定にしてください。積なら {x}*(…) と書きます。</translation>
</message>
<message>
<source>{x}(t + …) lies in the future. A map is written {x}[n+1], and a product {x}*(…).</source>
<translation>{x}(t + …) は未来の値です。写像なら {x}[n+1]、積なら {x}*(…) と書きます。</translation>
</message>
<message>
<source>{x} cannot be delayed, as it is no state and has no formula.</source>
<translation>{x} は状態ではなく式もないため、遅らせることができません。</translation>
</message>
<message>
<source>Define it, as in {x} = ….</source>
<translation>{x} = … のように定義してください。</translation>
</message>
<message>
<source>A block must be a ratio of polynomials in s, with any dead time as exp(-L s).</source>
<translation>ブロックは s の多項式の比にしてください。むだ時間は exp(-L s) と書きます。</translation>
</message>
<message>
<source>A block can have at most {limit} poles.</source>
<translation>ブロックの極は {limit} 個までです。</translation>
</message>
<message>
<source>Write the loop with its signals, as in y = G(s) u; u = r - y.</source>
<translation>y = G(s) u; u = r - y のように、信号を使ってループを書いてください。</translation>
</message>
<message>
<source>A block cannot divide by a dead time.</source>
<translation>ブロックの分母にはむだ時間を置けません。</translation>
</message>
<message>
<source>This block divides by zero.</source>
<translation>このブロックは 0 で割っています。</translation>
</message>
<message>
<source>In a block, a power must be a plain whole number, as in (s + 1)^2.</source>
<translation>ブロックの指数は、(s + 1)^2 のように整数にしてください。</translation>
</message>
<message>
<source>White noise has no rate. Filter it first, as in z' = (noise(t) - z)/tau.</source>
<translation>白色ノイズには変化率がありません。z' = (noise(t) - z)/tau のように先にフィルターを通してください。</translation>
</message>
<message>
<source>A constant here has no value, or is too large to compute with.</source>
<translation>ここにある定数は、値が定まらないか、大きすぎて計算できません。</translation>
</message>
<message>
<source>A plain number is needed here.</source>
<translation>ここには式ではなく数値が必要です。</translation>
</message>
<message>
<source>{name} is differentiated too many times.</source>
<translation>{name} の微分の階数が高すぎます。</translation>
</message>
<message>
<source>{name} is a built-in name, and has no derivative to solve for.</source>
<translation>{name} は組み込みの名前なので、その微分について解くことはできません。</translation>
</message>
<message>
<source>{k}({x}) can be read two ways, as {k} is a constant. Write {k} or {k}*{x}.</source>
<translation>{k} は定数なので、{k}({x}) は 2 通りに読めます。{k} または {k}*{x} と書いてください。</translation>
</message>
<message>
<source>{x}({t:g}) is not at the start time. Write {x}({start:g}), or {x}*{t:g}.</source>
<translation>{x}({t:g}) は初期時刻の値ではありません。{x}({start:g}) または {x}*{t:g} と書いてください。</translation>
</message>
<message>
<source>e is your own name here, so e^… can be read two ways. Write exp(…), or (e)^… for yours.</source>
<translation>e が変数として定義されているため、e^… は 2 通りに読めます。指数関数なら exp(…)、変数の累乗なら (e)^… と書いてください。</translation>
</message>
<message>
<source>A partial derivative is taken by a state, a parameter or t, and {x} is none.</source>
<translation>偏微分は状態、パラメータ、t について行いますが、{x} はどれでもありません。</translation>
</message>
<message>
<source>{x} is a state, and has no formula to take a partial derivative of.</source>
<translation>{x} は状態なので、偏微分する式がありません。</translation>
</message>
<message>
<source>Write noise(t). For noise of another size, put a factor before it.</source>
<translation>noise(t) と書いてください。大きさを変えるには、前に係数を掛けます。</translation>
</message>
<message>
<source>{text} is a {rows}×{columns} matrix.</source>
<translation>{text} は {rows}×{columns} の行列です。</translation>
</message>
<message>
<source>{text} is a vector of {count}.</source>
<translation>{text} は {count} 成分のベクトルです。</translation>
</message>
<message>
<source>{text} is a number.</source>
<translation>{text} はスカラーです。</translation>
</message>
<message>
<source>This product of vectors can be read two ways. Add parentheses.</source>
<translation>このベクトルの積は 2 通りに読めます。かっこを付けてください。</translation>
</message>
<message>
<source>A prime is a rate, and this constant has none. For the transpose, write transpose(…).</source>
<translation>プライムは時間微分ですが、これは定数です。転置は transpose(…) と書いてください。</translation>
</message>
<message>
<source>A number is needed here, such as a component r.x or a length |r|.</source>
<translation>ここには、成分 r.x や大きさ |r| のようなスカラーが必要です。</translation>
</message>
<message>
<source>The two must have the same size.</source>
<translation>2 つは同じ大きさでなければなりません。</translation>
</message>
<message>
<source>Only a number can divide. Write |r| for a length, and M x = b to solve.</source>
<translation>割る数はスカラーに限ります。大きさは |r|、連立方程式は M x = b と書いてください。</translation>
</message>
<message>
<source>A product can have at most {limit} matrices.</source>
<translation>1 つの積に使える行列は {limit} 個までです。</translation>
</message>
<message>
<source>Say which product is meant: a · b or dot(a, b), a × b or cross(a, b).</source>
<translation>内積 a · b、dot(a, b) か、外積 a × b、cross(a, b) かを指定してください。</translation>
</message>
<message>
<source>The first needs as many columns as the second has rows.</source>
<translation>前の列の数と後ろの行の数は、同じでなければなりません。</translation>
</message>
<message>
<source>A dot product needs two vectors of one size.</source>
<translation>内積には、成分の数が同じ 2 つのベクトルが必要です。</translation>
</message>
<message>
<source>A cross product needs two vectors of 3, or two of 2.</source>
<translation>外積には、3 成分どうし、または 2 成分どうしのベクトルが必要です。</translation>
</message>
<message>
<source>Its square is r · r. For any other power, take its length, as in |r|^3.</source>
<translation>2 乗は r · r です。ほかの累乗には、|r|^3 のように大きさを使ってください。</translation>
</message>
<message>
<source>Its power must be a count, such as 2. Write transpose(M), or M x = b in place of an inverse.</source>
<translation>指数は 2 のような正の整数にしてください。転置は transpose(M)、逆行列の代わりには M x = b と書いてください。</translation>
</message>
<message>
<source>A partial derivative of this size would be no matrix.</source>
<translation>この大きさの偏微分は行列になりません。</translation>
</message>
<message>
<source>It has no component [{place}].</source>
<translation>成分 [{place}] はありません。</translation>
</message>
<message>
<source>skew takes a vector of 3.</source>
<translation>skew には 3 成分のベクトルが必要です。</translation>
</message>
<message>
<source>eye takes a count of rows, as in eye(3).</source>
<translation>eye には、eye(3) のように行の数を指定してください。</translation>
</message>
<message>
<source>{f} takes a vector.</source>
<translation>{f} にはベクトルが必要です。</translation>
</message>
<message>
<source>Lagrangian</source>
<translation>ラグランジアン</translation>
</message>
<message>
<source>Generalised forces</source>
<translation>一般化力</translation>
</message>
<message>
<source>From one step to the next</source>
<translation>1 ステップごとの式</translation>
</message>
<message>
<source>Equations of motion</source>
<translation>運動方程式</translation>
</message>
<message>
<source>Definitions</source>
<translation>定義</translation>
</message>
<message>
<source>Notes whose equation was not found</source>
<translation>対応する式が見つからない注記</translation>
</message>
<message>
<source>Event “{name}”, at the period</source>
<translation>イベント「{name}」：次の周期ごと</translation>
</message>
<message>
<source>Event “{name}”, when</source>
<translation>イベント「{name}」：次の条件のとき</translation>
</message>
<message>
<source>Event “{name}”, when this is reached from below</source>
<translation>イベント「{name}」：増加しながら次を満たすとき</translation>
</message>
<message>
<source>Event “{name}”, when this is reached from above</source>
<translation>イベント「{name}」：減少しながら次を満たすとき</translation>
</message>
<message>
<source>only if</source>
<translation>ただし</translation>
</message>
<message>
<source>The mass matrix M times the accelerations</source>
<translation>質量行列 M と加速度の積</translation>
</message>
<message>
<source>As a first-order system</source>
<translation>1 階の連立方程式として</translation>
</message>
<message>
<source>{value} is the wrong kind of value.</source>
<translation>{value} は値の種類が違います。</translation>
</message>
<message>
<source>This must be above 0.</source>
<translation>0 より大きい値にしてください。</translation>
</message>
<message>
<source>This must be a whole number, from {low} to {high}.</source>
<translation>{low} から {high} までの整数にしてください。</translation>
</message>
<message>
<source>This must be {low} or more.</source>
<translation>{low} 以上の値にしてください。</translation>
</message>
<message>
<source>This must lie between {low} and {high}.</source>
<translation>{low} から {high} までの値にしてください。</translation>
</message>
<message>
<source>“{text}” is no number. Write one as in -2 or -2+1i.</source>
<translation>「{text}」は数ではありません。-2 や -2+1i のように書いてください。</translation>
</message>
<message>
<source>This must be true or false.</source>
<translation>true か false にしてください。</translation>
</message>
<message>
<source>“{text}” is not one of: {words}.</source>
<translation>「{text}」は使えません。使えるのは {words} です。</translation>
</message>
<message>
<source>A range needs two numbers.</source>
<translation>範囲には数が 2 つ必要です。</translation>
</message>
<message>
<source>The range is too wide.</source>
<translation>範囲が広すぎます。</translation>
</message>
<message>
<source>A range needs two different numbers.</source>
<translation>範囲には異なる 2 つの数が必要です。</translation>
</message>
<message>
<source>Write NAME=FROM..TO, as in x=-1..2.</source>
<translation>x=-1..2 のように、名前=始め..終わり の形で書いてください。</translation>
</message>
<message>
<source>Three dots can be read in two ways. Write two, as in 0..5 or 0..0.5.</source>
<translation>点が3つあると2通りに読めます。0..5 や 0..0.5 のように、点を2つにしてください。</translation>
</message>
<message>
<source>This must be a list.</source>
<translation>リストにしてください。</translation>
</message>
<message>
<source>This must be a table of names and their values.</source>
<translation>名前と値の表にしてください。</translation>
</message>
<message>
<source>{name} can be given only once.</source>
<translation>{name} は 1 回だけ指定できます。</translation>
</message>
<message>
<source>The model has no quantity {name}. It has: {names}.</source>
<translation>モデルに量 {name} はありません。あるのは {names} です。</translation>
</message>
<message>
<source>{name} is not a state. The states are: {names}.</source>
<translation>{name} は状態変数ではありません。状態変数は {names} です。</translation>
</message>
<message>
<source>This model starts at t = {t:g}: write {x}({t:g}).</source>
<translation>このモデルは t = {t:g} から始まります。{x}({t:g}) と書いてください。</translation>
</message>
<message>
<source>{name} follows from other values, and cannot be set.</source>
<translation>{name} はほかの値から決まるため、設定できません。</translation>
</message>
<message>
<source>The model has no parameter or start {name}. It has: {names}.</source>
<translation>このモデルに {name} というパラメータや初期値はありません。使えるのは {names} です。</translation>
</message>
<message>
<source>planned</source>
<translation>目標</translation>
</message>
<message>
<source>nominal</source>
<translation>基準</translation>
</message>
<message>
<source>Drag: {name}</source>
<translation>ドラッグ: {name}</translation>
</message>
<message>
<source>Drag me</source>
<translation>ドラッグできます</translation>
</message>
<message>
<source>Energy</source>
<translation>エネルギー</translation>
</message>
<message>
<source>Live</source>
<translation>動かせます</translation>
</message>
<message>
<source>Live, with a still picture</source>
<translation>動かせます（静止画つき）</translation>
</message>
<message>
<source>A recording</source>
<translation>録画</translation>
</message>
<message>
<source>A still picture</source>
<translation>静止画</translation>
</message>
<message>
<source>in notches: {names}</source>
<translation>段階式: {names}</translation>
</message>
<message>
<source>left out: {names}</source>
<translation>省略: {names}</translation>
</message>
<message>
<source>at some notches, nothing else can be moved</source>
<translation>一部の段階では、ほかを動かせません</translation>
</message>
<message>
<source>handles</source>
<translation>ハンドル</translation>
</message>
<message>
<source>Steer</source>
<translation>操縦</translation>
</message>
<message>
<source>Step {number}, “{name}”: {reason}</source>
<translation>ステップ {number}「{name}」: {reason}</translation>
</message>
<message>
<source>Graphs</source>
<translation>グラフ</translation>
</message>
<message>
<source>separatrix</source>
<translation>セパラトリクス</translation>
</message>
<message>
<source>Drag the start</source>
<translation>初期状態をドラッグ</translation>
</message>
<message>
<source>Phase</source>
<translation>相平面</translation>
</message>
<message>
<source>{two} stay within {gap}.</source>
<translation>{two}の差は {gap} 以内です。</translation>
</message>
<message>
<source>{two} part by {gap}.</source>
<translation>{two}は {gap} 離れます。</translation>
</message>
<message>
<source>LTV</source>
<translation>LTV</translation>
</message>
<message>
<source>it has changes in mid-run</source>
<translation>途中の変更があります</translation>
</message>
<message>
<source>it is a map</source>
<translation>写像であるため</translation>
</message>
<message>
<source>it has a delay</source>
<translation>遅れがあるため</translation>
</message>
<message>
<source>it needs the method {method}</source>
<translation>解法 {method} が必要です</translation>
</message>
<message>
<source>it takes over {limit:,} steps</source>
<translation>計算が {limit:,} ステップを超えます</translation>
</message>
<message>
<source>an event fires at the start</source>
<translation>開始時にイベントが起こります</translation>
</message>
<message>
<source>it shows Tustin's model</source>
<translation>Tustin モデルを表示します</translation>
</message>
<message>
<source>its run fails</source>
<translation>計算が途中で失敗します</translation>
</message>
<message>
<source>contact, sticking or a delicate instant at t = {t:.4g}</source>
<translation>t = {t:.4g} で接触、固着、または判定の難しい瞬間があります</translation>
</message>
<message>
<source>line {line}</source>
<translation>{line} 行目</translation>
</message>
<message>
<source>Did you mean {name}?</source>
<translation>{name} のことですか？</translation>
</message>
<message>
<source>A path needs two equations of motion, in the two joints alone, that are linear in the torques.</source>
<translation>目標軌道をたどるには、2 つの関節だけの運動方程式が 2 つ必要です。どちらもトルクの 1 次式にしてください。</translation>
</message>
<message>
<source>at t = {t}</source>
<translation>t = {t} で</translation>
</message>
<message>
<source>from t = {a} to {b}</source>
<translation>t = {a} ～ {b} で</translation>
</message>
<message>
<source>singular {when}</source>
<translation>{when}特異姿勢</translation>
</message>
<message>
<source>out of reach {when}</source>
<translation>{when}到達範囲外</translation>
</message>
<message>
<source>The path meets a singular pose {when}: the arm is stretched or folded flat.</source>
<translation>目標軌道は {when}特異姿勢を通ります。アームが伸びきるか、完全に折りたたまれます。</translation>
</message>
<message>
<source>The path is out of reach {when}.</source>
<translation>目標軌道は {when}到達範囲を外れます。</translation>
</message>
<message>
<source>These links reach from {near:.3g} to {far:.3g}.</source>
<translation>このリンクの到達範囲は {near:.3g} から {far:.3g} までです。</translation>
</message>
<message>
<source>If a table is in millimetres, head its columns “x (mm)” and “y (mm)”.</source>
<translation>表の単位がミリメートルなら、列の見出しを「x (mm)」「y (mm)」にしてください。</translation>
</message>
<message>
<source>A path has from 2 to {limit:,} way points.</source>
<translation>目標軌道の経由点は 2 個から {limit:,} 個までです。</translation>
</message>
<message>
<source>The times of a path's way points must rise from 0.</source>
<translation>経由点の時刻は、0 から始めて順に大きくしてください。</translation>
</message>
<message>
<source>The times of the way points lie too close together.</source>
<translation>経由点の時刻の間隔が狭すぎます。</translation>
</message>
<message>
<source>{name} sets the size of the model, and cannot change in mid-run.</source>
<translation>{name} はモデルの大きさを決めるので、途中では変えられません。</translation>
</message>
<message>
<source>{name} counts events from the start, and cannot change in mid-run.</source>
<translation>{name} は開始からのイベントの回数なので、途中では変えられません。</translation>
</message>
<message>
<source>{name} acts with a delay, and cannot change in mid-run.</source>
<translation>{name} は遅れて作用するので、途中では変えられません。</translation>
</message>
<message>
<source>Solving the equations takes the rate of {name}, so it cannot jump.</source>
<translation>方程式を解くのに {name} の変化率が必要なので、急には変えられません。</translation>
</message>
<message>
<source>A change sets states, parameters and inputs, and {name} is none of them.</source>
<translation>変更できるのは状態、パラメータ、入力です。{name} はそのどれでもありません。</translation>
</message>
<message>
<source>The change at t = {t:g} lies before the start at {start:g}.</source>
<translation>t = {t:g} の変更は、開始時刻 {start:g} より前にあります。</translation>
</message>
<message>
<source>A run can have {limit:,} changes. Remove them, or go back in time.</source>
<translation>変更は {limit:,} 回までです。変更を消すか、時間を戻してください。</translation>
</message>
<message>
<source>“{column}” is counted in seconds, not in {own}.</source>
<translation>「{column}」は {own} ではなく秒で数えます。</translation>
</message>
<message>
<source>“{column}” is in {theirs}, but {name} is in {own}. The unit is not converted.</source>
<translation>「{column}」の単位は {theirs} ですが、{name} の単位は {own} です。単位は換算されません。</translation>
</message>
<message>
<source>Multiply it by {factor}.</source>
<translation>{factor} を掛けてください。</translation>
</message>
<message>
<source>“{taken}” is taken as the time. If that is “{named}”, say so.</source>
<translation>「{taken}」を時刻として使います。時刻が「{named}」なら、そう指定してください。</translation>
</message>
<message>
<source>“{column}” counts in ones, and is taken as the time.</source>
<translation>「{column}」は 1 ずつ増える番号ですが、時刻として使います。</translation>
</message>
<message>
<source>“{column}” cannot be its own time.</source>
<translation>「{column}」をそれ自身の時刻にはできません。</translation>
</message>
<message>
<source>“{column}” has too few numbers beside a time.</source>
<translation>「{column}」には、時刻と組になる数値が足りません。</translation>
</message>
<message>
<source>The time goes back in row {row}. The rows are sorted.</source>
<translation>{row} 行目で時刻が戻っています。行は時刻順に並べ替えます。</translation>
</message>
<message>
<source>Say which quantity a column measures.</source>
<translation>どの列がどの量の測定値かを指定してください。</translation>
</message>
<message>
<source>A column cannot drive an input of a model with a [path].</source>
<translation>[path] のあるモデルでは、列で入力を駆動できません。</translation>
</message>
<message>
<source>Name its column under [data], as in time = 1.</source>
<translation>[data] に time = 1 のように書いて、時刻の列を指定してください。</translation>
</message>
<message>
<source>Shift the time</source>
<translation>時刻をずらす</translation>
</message>
<message>
<source>Use points from</source>
<translation>使う点の始め</translation>
</message>
<message>
<source>first</source>
<translation>最初</translation>
</message>
<message>
<source>Use points until</source>
<translation>使う点の終わり</translation>
</message>
<message>
<source>last</source>
<translation>最後</translation>
</message>
<message>
<source>Assumed {name}</source>
<translation>{name} の想定値</translation>
</message>
<message>
<source>true</source>
<translation>真の値</translation>
</message>
<message>
<source>Last step</source>
<translation>最後のステップ</translation>
</message>
<message>
<source>End time</source>
<translation>終了時刻</translation>
</message>
<message>
<source>Stop at {name}</source>
<translation>{name}で停止</translation>
</message>
<message>
<source>Direction of {name}</source>
<translation>{name}の向き</translation>
</message>
<message>
<source>rising</source>
<translation>増加時</translation>
</message>
<message>
<source>falling</source>
<translation>減少時</translation>
</message>
<message>
<source>either way</source>
<translation>両方向</translation>
</message>
<message>
<source>Relative tolerance</source>
<translation>相対許容誤差</translation>
</message>
<message>
<source>Absolute tolerance</source>
<translation>絶対許容誤差</translation>
</message>
<message>
<source>Largest step</source>
<translation>最大ステップ幅</translation>
</message>
<message>
<source>any</source>
<translation>制限なし</translation>
</message>
<message>
<source>Method</source>
<translation>解法</translation>
</message>
<message>
<source>Seed of the noise</source>
<translation>ノイズのシード</translation>
</message>
<message>
<source>Fixed step</source>
<translation>固定ステップ幅</translation>
</message>
<message>
<source>Symplectic Euler</source>
<translation>シンプレクティック・オイラー</translation>
</message>
<message>
<source>Backward Euler</source>
<translation>後退オイラー</translation>
</message>
<message>
<source>With noise, the method must be one of {methods}.</source>
<translation>ノイズがあるときの解法は {methods} のいずれかにしてください。</translation>
</message>
<message>
<source>With noise, so quick a motion can be followed for about {span:.1g} only. Shorten the run.</source>
<translation>ノイズがあると、これほど速い運動は {span:.1g} ほどしか追えません。実行を短くしてください。</translation>
</message>
<message>
<source>Write T:NAME=VALUE, as in 2:x=3.</source>
<translation>2:x=3 のように、時刻:名前=値 と書いてください。</translation>
</message>
<message>
<source>Only a model with a [path] has torques that are worked out from assumed values.</source>
<translation>想定値からトルクを計算するのは、[path] のあるモデルだけです。</translation>
</message>
<message>
<source>Only a parameter can be assumed, and {name} is none.</source>
<translation>想定できるのはパラメータだけです。{name} はパラメータではありません。</translation>
</message>
<message>
<source>A map goes in whole steps, so t_end must be a whole number.</source>
<translation>写像は 1 ステップずつ進むので、t_end は整数にしてください。</translation>
</message>
<message>
<source>The end time, t_end, must lie after the start at {t:g}.</source>
<translation>終了時刻 t_end は、初期時刻 {t:g} より後にしてください。</translation>
</message>
<message>
<source>A run must last {limit:g} or more. Choose a smaller unit of time.</source>
<translation>計算区間は {limit:g} 以上必要です。時間の単位を小さくしてください。</translation>
</message>
<message>
<source>The path ends at t = {t:g}, so the run cannot last longer.</source>
<translation>目標軌道が t = {t:g} で終わるため、その先は計算できません。</translation>
</message>
<message>
<source>A lap must be longer than 0.</source>
<translation>延長の長さ lap は 0 より大きくしてください。</translation>
</message>
<message>
<source>A run can go on for {limit:,} laps, which end at t = {t:g}.</source>
<translation>延長できるのは {limit:,} 回分、t = {t:g} までです。</translation>
</message>
<message>
<source>This model has no [path] to follow.</source>
<translation>このモデルには、たどる目標軌道 [path] がありません。</translation>
</message>
<message>
<source>A way point lies too far away.</source>
<translation>経由点が遠すぎます。</translation>
</message>
<message>
<source>{method} chooses its own steps. Use max_step, or a fixed-step method.</source>
<translation>{method} はステップ幅を自動で決めます。max_step を使うか、固定ステップの解法を選んでください。</translation>
</message>
<message>
<source>The direction of “{name}” follows from its condition.</source>
<translation>「{name}」の向きは、その条件から決まります。</translation>
</message>
<message>
<source>The model has no preset “{name}”. It has: {names}.</source>
<translation>モデルにプリセット「{name}」はありません。あるのは {names} です。</translation>
</message>
<message>
<source>The loop is closed.</source>
<translation>閉ループで制御しています。</translation>
</message>
<message>
<source>It is pushed off its path.</source>
<translation>目標軌道からずらしています。</translation>
</message>
<message>
<source>It is so stiff that {method} solves it.</source>
<translation>硬い系なので、{method} で解いています。</translation>
</message>
<message>
<source>It only keeps the run on its own course. Start at rest, and give it an offset.</source>
<translation>フィードバックは元の運動を保つだけです。平衡点から始めて、ずれを与えてください。</translation>
</message>
<message>
<source>The step must be no longer than the delay, {lag:g}.</source>
<translation>刻み幅は遅れ {lag:g} 以下にしてください。</translation>
</message>
<message>
<source>The engine cannot load. Install odegui again. {reason}</source>
<translation>エンジンを読み込めません。odegui をインストールし直してください。{reason}</translation>
</message>
<message>
<source>There is no method {name}. Choose one of {methods}.</source>
<translation>{name} という解法はありません。{methods} から選んでください。</translation>
</message>
<message>
<source>The relative tolerance rtol must lie between 0 and 1.</source>
<translation>相対許容誤差 rtol は 0 と 1 の間にしてください。</translation>
</message>
<message>
<source>The absolute tolerance atol must be 0 or more.</source>
<translation>絶対許容誤差 atol は 0 以上にしてください。</translation>
</message>
<message>
<source>The largest step, max_step, must be above 0.</source>
<translation>最大ステップ幅 max_step は 0 より大きくしてください。</translation>
</message>
<message>
<source>The step must be above 0.</source>
<translation>ステップ幅は 0 より大きくしてください。</translation>
</message>
<message>
<source>The seed must be a whole number from 0 to {limit:,}.</source>
<translation>シードは 0 から {limit:,} までの整数にしてください。</translation>
</message>
<message>
<source>{method} takes steps of one size: give a step.</source>
<translation>{method} は固定ステップの解法です。ステップ幅 step を指定してください。</translation>
</message>
<message>
<source>The run reaches the end of its time span at t = {t:.7g}.</source>
<translation>計算は終了時刻 t = {t:.7g} に達しました。</translation>
</message>
<message>
<source>The run is stopped by “{name}” at t = {t:.7g}.</source>
<translation>計算は t = {t:.7g} で「{name}」により停止しました。</translation>
</message>
<message>
<source>The motion came to rest at t = {t:.7g}, and nothing can move it again.</source>
<translation>運動は t = {t:.7g} で止まり、もう動くことはありません。</translation>
</message>
<message>
<source>The motion came to rest on two switches at once at t = {t:.7g}, and the run ends there.</source>
<translation>t = {t:.7g} で運動が 2 つの切り替え面に同時にとどまったため、計算を終了しました。</translation>
</message>
<message>
<source>The motion came to rest at t = {t:.7g}, where events pile up without end.</source>
<translation>t = {t:.7g} でイベントが限りなく重なり、運動は静止しました。</translation>
</message>
<message>
<source>Their resets give no reaction that could hold it there.</source>
<translation>リセットの式からは、そこで支える抗力が決まりません。</translation>
</message>
<message>
<source>The run failed at t = {t:.7g}: {cause}.</source>
<translation>t = {t:.7g} で計算に失敗しました：{cause}。</translation>
</message>
<message>
<source>the reset of “{name}” has no value</source>
<translation>「{name}」のリセットの値が定まりません</translation>
</message>
<message>
<source>no state meets the constraints after the change</source>
<translation>変更の後、拘束条件を満たす状態がありません</translation>
</message>
<message>
<source>Try a smaller change.</source>
<translation>変更を小さくしてみてください。</translation>
</message>
<message>
<source>it passed the limit of {limit:,} events or switchings</source>
<translation>イベントと切り替えが上限の {limit:,} 回を超えました</translation>
</message>
<message>
<source>Try a shorter time span, or let an event stop the run.</source>
<translation>計算区間を短くするか、イベントで計算を停止させてください。</translation>
</message>
<message>
<source>it passed the limit of {limit} MB of memory</source>
<translation>メモリの使用量が上限の {limit} MB を超えました</translation>
</message>
<message>
<source>Try a shorter time span or looser tolerances.</source>
<translation>計算区間を短くするか、許容誤差を大きくしてみてください。</translation>
</message>
<message>
<source>a delay reaches back over more steps than can be kept</source>
<translation>遅れが、保存できる数より多くのステップをさかのぼります</translation>
</message>
<message>
<source>Try a shorter delay or looser tolerances.</source>
<translation>遅れを短くするか、許容誤差を緩めてください。</translation>
</message>
<message>
<source>no step can be longer than the delay of {lag:g}, and such steps would pass the limit</source>
<translation>ステップは遅れ {lag:g} より長くできず、その刻みではステップ数の上限を超えます</translation>
</message>
<message>
<source>Try a delay of 0, or a shorter time span.</source>
<translation>遅れを 0 にするか、時間を短くしてください。</translation>
</message>
<message>
<source>the solution blows up</source>
<translation>解が発散しています</translation>
</message>
<message>
<source>Try another start, or fewer steps.</source>
<translation>初期値を変えるか、ステップ数を減らしてください。</translation>
</message>
<message>
<source>the equations have no value from here on</source>
<translation>この先は方程式の値が定まりません</translation>
</message>
<message>
<source>an event or switch varies too fast to be followed</source>
<translation>イベントまたは切り替えの変化が速すぎて追えません</translation>
</message>
<message>
<source>Try a smaller largest step, or a smoother expression.</source>
<translation>最大ステップ幅を小さくするか、なめらかな式にしてみてください。</translation>
</message>
<message>
<source>a state becomes too small for the computer's numbers, and would later grow back</source>
<translation>ある状態がコンピュータで表せないほど小さくなり、その後また大きくなります</translation>
</message>
<message>
<source>Write its equation for its logarithm.</source>
<translation>その状態の対数について方程式を書いてください。</translation>
</message>
<message>
<source>a state is nearer to its rest than the computer's numbers can tell, and would later grow away from it</source>
<translation>ある状態がコンピュータで区別できないほど静止点に近づき、その後そこから離れていきます</translation>
</message>
<message>
<source>Write its equation for its distance from that value.</source>
<translation>その値からのずれについて方程式を書いてください。</translation>
</message>
<message>
<source>Try a larger step.</source>
<translation>ステップ幅を大きくしてみてください。</translation>
</message>
<message>
<source>Try looser tolerances or no largest step.</source>
<translation>許容誤差を大きくするか、最大ステップ幅の指定を外してみてください。</translation>
</message>
<message>
<source>Try looser tolerances.</source>
<translation>許容誤差を緩めてみてください。</translation>
</message>
<message>
<source>it passed the limit of {limit:,} steps</source>
<translation>ステップ数が上限の {limit:,} を超えました</translation>
</message>
<message>
<source>A shorter time span helps too.</source>
<translation>計算区間を短くするのも有効です。</translation>
</message>
<message>
<source>steps of {step:g} would pass the limit of {limit:,} steps</source>
<translation>ステップ幅 {step:g} ではステップ数の上限 {limit:,} を超えます</translation>
</message>
<message>
<source>Try a step of {step:g} or more, or a shorter time span.</source>
<translation>ステップ幅を {step:g} 以上にするか、計算区間を短くしてみてください。</translation>
</message>
<message>
<source>Try a largest step (max_step) of {step:g} or more, or none.</source>
<translation>最大ステップ幅 (max_step) を {step:g} 以上にするか、指定を外してください。</translation>
</message>
<message>
<source>Let the event fire before the collision, as at a surface with a radius.</source>
<translation>半径をもつ表面などで、衝突の前にイベントが起きるようにしてください。</translation>
</message>
<message>
<source>the rates blow up, and still do after the reset</source>
<translation>変化率が発散し、リセットの後も発散したままです</translation>
</message>
<message>
<source>the equations are too stiff for {method}</source>
<translation>方程式が硬すぎて {method} では解けません</translation>
</message>
<message>
<source>Try the method Radau, BDF or LSODA.</source>
<translation>解法を Radau、BDF、LSODA のいずれかにしてみてください。</translation>
</message>
<message>
<source>the mass matrix is singular</source>
<translation>質量行列が特異です</translation>
</message>
<message>
<source>the step is lost in the rounding of t</source>
<translation>ステップ幅が t の丸め誤差に埋もれています</translation>
</message>
<message>
<source>Try a smaller step, or the method DOP853, which tells whether the true solution blows up too.</source>
<translation>ステップ幅を小さくしてみてください。解法を DOP853 にすると、真の解も発散するかどうかがわかります。</translation>
</message>
<message>
<source>Check the signs in the equations, or end the run before then with the time span or an event.</source>
<translation>方程式の符号を確認するか、計算区間やイベントでその手前までに計算を終えてください。</translation>
</message>
<message>
<source>Start nearer to t = 0, or try the method Radau.</source>
<translation>初期時刻を t = 0 に近づけるか、解法を Radau にしてみてください。</translation>
</message>
<message>
<source>the rates blow up, as in a collision, and the steps shrink to nothing</source>
<translation>衝突のときのように変化率が発散し、ステップ幅が限りなく小さくなっています</translation>
</message>
<message>
<source>These equations depend on the time, so they have no equilibria.</source>
<translation>この方程式は時刻に依存するので、平衡点はありません。</translation>
</message>
<message>
<source>The equilibria do not depend on a start. Vary a parameter.</source>
<translation>平衡点は初期値には依存しません。パラメータを変化させてください。</translation>
</message>
<message>
<source>Equilibria that fill a whole line or surface have no branch, and are left out.</source>
<translation>線や面をなす平衡点には枝がないので、省いています。</translation>
</message>
<message>
<source>The search stopped at {limit} branches. Try a smaller range.</source>
<translation>枝が {limit} 本になったので探索をやめました。範囲を狭めてください。</translation>
</message>
<message>
<source>A branch ends, or has a corner, at {where}. A bifurcation there is not marked.</source>
<translation>枝は {where} で終わるか、折れ曲がります。そこでの分岐には印が付きません。</translation>
</message>
<message>
<source>saddle</source>
<translation>鞍点</translation>
</message>
<message>
<source>centre</source>
<translation>渦心点</translation>
</message>
<message>
<source>stable</source>
<translation>安定</translation>
</message>
<message>
<source>unstable, degenerate</source>
<translation>不安定・退化</translation>
</message>
<message>
<source>degenerate</source>
<translation>退化</translation>
</message>
<message>
<source>stable spiral</source>
<translation>安定渦状点</translation>
</message>
<message>
<source>unstable spiral</source>
<translation>不安定渦状点</translation>
</message>
<message>
<source>stable node</source>
<translation>安定結節点</translation>
</message>
<message>
<source>unstable node</source>
<translation>不安定結節点</translation>
</message>
<message>
<source>The poles and zeros cannot be found reliably: the model's scales lie too far apart.</source>
<translation>モデルのスケールの差が大きすぎて、極と零点を確実には求められません。</translation>
</message>
<message>
<source>Searched in {ranges}.</source>
<translation>探索した範囲は {ranges} です。</translation>
</message>
<message>
<source>The run ends at rest, or nearly so, where the equations alone have no equilibrium.</source>
<translation>運動はほぼ静止して終わりますが、方程式だけではそこに平衡点はありません。</translation>
</message>
<message>
<source>The equilibria fill a whole line or surface, and only some of them are given.</source>
<translation>平衡点は線や面をなしています。示しているのはその一部です。</translation>
</message>
<message>
<source>The search stopped at {limit} equilibria. Try a smaller range.</source>
<translation>平衡点が {limit} 個になったので探索をやめました。範囲を狭めてください。</translation>
</message>
<message>
<source>Between {low} and {high}, the rate changes its sign at a jump or a pole, which is no equilibrium.</source>
<translation>{low} と {high} の間で、変化率の符号が不連続点または極で変わります。そこは平衡点ではありません。</translation>
</message>
<message>
<source>The equations conserve {totals}. Of a line or surface of equilibria, only those that match the start count.</source>
<translation>この方程式では {totals} が保存されます。線や面をなす平衡点のうち、その値が初期値と一致するものだけを示します。</translation>
</message>
<message>
<source>Accuracy</source>
<translation>精度</translation>
</message>
<message>
<source>Stability</source>
<translation>安定領域</translation>
</message>
<message>
<source>A branch leaves the searched range of {names}. Search within a wider one.</source>
<translation>{names} の探索範囲の外へ出る枝があります。もっと広い範囲で探してください。</translation>
</message>
<message>
<source>None was found. Search within wider ranges.</source>
<translation>見つかりませんでした。もっと広い範囲で探してください。</translation>
</message>
<message>
<source>So the ranges that were searched leave the run out.</source>
<translation>そのため、探索した範囲にこの計算結果は含まれていません。</translation>
</message>
<message>
<source>One value can be varied. Give its name and its range.</source>
<translation>変化させられる値は 1 つです。その名前と範囲を指定してください。</translation>
</message>
<message>
<source>Parameters</source>
<translation>パラメータ</translation>
</message>
<message>
<source>Start</source>
<translation>初期値</translation>
</message>
<message>
<source>What the plan assumes</source>
<translation>計画で想定する値</translation>
</message>
<message>
<source>Time span</source>
<translation>計算区間</translation>
</message>
<message>
<source>Measurements</source>
<translation>測定データ</translation>
</message>
<message>
<source>Events</source>
<translation>イベント</translation>
</message>
<message>
<source>Solver</source>
<translation>ソルバー</translation>
</message>
<message>
<source>Plant</source>
<translation>プラント</translation>
</message>
<message>
<source>Observer</source>
<translation>オブザーバ</translation>
</message>
<message>
<source>Sweep</source>
<translation>スイープ</translation>
</message>
<message>
<source>Cloud</source>
<translation>点の雲</translation>
</message>
<message>
<source>Only a workbook has sheets.</source>
<translation>シートがあるのはブックだけです。</translation>
</message>
<message>
<source>There is no sheet “{name}”. There are: {names}.</source>
<translation>シート「{name}」はありません。あるのは次のシートです: {names}。</translation>
</message>
<message>
<source>Several sheets hold a table: {names}. Name one with --sheet.</source>
<translation>表のあるシートが複数あります: {names}。--sheet で 1 つ指定してください。</translation>
</message>
<message>
<source>Name its column with --time.</source>
<translation>--time で時刻の列を指定してください。</translation>
</message>
<message>
<source>The table has no time after the start at {t:g}.</source>
<translation>表には開始時刻 {t:g} より後の時刻がありません。</translation>
</message>
<message>
<source>{count} points lie before the start, and are left out.</source>
<translation>{count} 点は開始時刻より前にあるため、使いません。</translation>
</message>
<message>
<source>Free from 1 to {limit} values, each once.</source>
<translation>自由にする値は、重複なしで 1〜{limit} 個にしてください。</translation>
</message>
<message>
<source>{name} is a whole number, and cannot be fitted.</source>
<translation>{name} は整数なので、フィットできません。</translation>
</message>
<message>
<source>The run ends at t = {t:.4g}. {count} later points are compared with its end.</source>
<translation>計算は t = {t:.4g} で終わります。それより後の {count} 点は、終わりの値と比べます。</translation>
</message>
<message>
<source>The residuals follow a pattern, and the curve still misses the points. So no uncertainty is given.</source>
<translation>残差に規則性があり、曲線がまだ点から外れています。そのため不確かさは示しません。</translation>
</message>
<message>
<source>The residuals follow a pattern, so the uncertainties are too small.</source>
<translation>残差に規則性があるので、不確かさは過小評価です。</translation>
</message>
<message>
<source>The data cannot tell one value of {names} apart from another.</source>
<translation>このデータでは、{names} の値の違いを見分けられません。</translation>
</message>
<message>
<source>The data cannot tell {names} apart. Free fewer of them.</source>
<translation>このデータでは {names} を区別できません。自由にする値を減らしてください。</translation>
</message>
<message>
<source>The data fix {names} too loosely or too unevenly for a ± figure.</source>
<translation>このデータでは {names} の決まり方が緩すぎるか片寄っているため、± では表せません。</translation>
</message>
<message>
<source>The values can be bent to every point that they move. A ± figure needs more points.</source>
<translation>値を変えれば、その影響を受けるすべての点に曲線を合わせられます。± の値を求めるには、もっと多くの点が必要です。</translation>
</message>
<message>
<source>Some points scatter far more than others. The uncertainties allow for that.</source>
<translation>ばらつきがほかよりずっと大きい点があります。不確かさはそれを見込んでいます。</translation>
</message>
<message>
<source>The points fit {values} as well. More points would decide.</source>
<translation>{values} でも同じくらいよく合います。点を増やせば決まります。</translation>
</message>
<message>
<source>The same curve is given by {values}. The data cannot tell which is right.</source>
<translation>{values} でも同じ曲線になります。どちらが正しいかは、このデータでは決められません。</translation>
</message>
<message>
<source>There are {count} points in the run, too few for {free} values.</source>
<translation>計算の範囲内の点は {count} 個で、{free} 個の値には足りません。</translation>
</message>
<message>
<source>The run has no value at some of the points, so the fit cannot start.</source>
<translation>一部の点で計算の値がないため、フィットを始められません。</translation>
</message>
<message>
<source>Mere noise could fit a swing as well as this. So no uncertainty is given.</source>
<translation>ただの雑音でも、この程度には振動に合ってしまいます。そのため不確かさは示しません。</translation>
</message>
<message>
<source>The search reached its limit of work. A better fit may exist, so try other starting values.</source>
<translation>探索が計算量の上限に達しました。もっとよく合う値があるかもしれないので、別の値から始めてみてください。</translation>
</message>
<message>
<source>The fit did not converge. These are the best values that it reached.</source>
<translation>フィットは収束しませんでした。これは途中で得られた最良の値です。</translation>
</message>
<message>
<source>Nonlinear</source>
<translation>非線形モデル</translation>
</message>
<message>
<source>Tustin</source>
<translation>Tustin 法</translation>
</message>
<message>
<source>Frozen</source>
<translation>固定</translation>
</message>
<message>
<source>The frozen model can be followed only to t = {t:.6g}.</source>
<translation>LTI（開始時に線形化）は、t = {t:.6g} までしか計算できません。</translation>
</message>
<message>
<source>Show the nonlinear model</source>
<translation>非線形モデルを表示</translation>
</message>
<message>
<source>Show LTV</source>
<translation>LTV を表示</translation>
</message>
<message>
<source>Show Tustin</source>
<translation>Tustin を表示</translation>
</message>
<message>
<source>Show the frozen model</source>
<translation>固定モデルを表示</translation>
</message>
<message>
<source>Offset of {name}</source>
<translation>{name} のずれ</translation>
</message>
<message>
<source>Weight on {name}</source>
<translation>{name} の重み</translation>
</message>
<message>
<source>Push it off the path</source>
<translation>目標軌道からのずれ</translation>
</message>
<message>
<source>Linear models</source>
<translation>線形モデル</translation>
</message>
<message>
<source>Feedback</source>
<translation>フィードバック</translation>
</message>
<message>
<source>Start off the path</source>
<translation>目標軌道からずらす</translation>
</message>
<message>
<source>Start with an offset</source>
<translation>初期値をずらす</translation>
</message>
<message>
<source>LTV model</source>
<translation>LTV モデル</translation>
</message>
<message>
<source>More of the LTV model</source>
<translation>LTV モデルの詳細</translation>
</message>
<message>
<source>{first} and {last}</source>
<translation>{first}、{last}</translation>
</message>
<message>
<source>{first}, {second}</source>
<translation>{first}、{second}</translation>
</message>
<message>
<source>Started on the path</source>
<translation>目標軌道上から始めたとき</translation>
</message>
<message>
<source>Started with no offset</source>
<translation>初期値のずれがないとき</translation>
</message>
<message>
<source>Started with {count} offsets</source>
<translation>{count} 個の初期値がずれたとき</translation>
</message>
<message>
<source>Started {offsets} off</source>
<translation>初期値が {offsets} ずれたとき</translation>
</message>
<message>
<source>{name} off by {size}</source>
<translation>{name} が {size}</translation>
</message>
<message>
<source>Started with {offsets}</source>
<translation>初期値の {offsets} ずれたとき</translation>
</message>
<message>
<source>inputs {percent}% off</source>
<translation>入力の誤差 {percent}%</translation>
</message>
<message>
<source>a push on the way</source>
<translation>途中の外乱あり</translation>
</message>
<message>
<source>a change on the way</source>
<translation>途中での変更</translation>
</message>
<message>
<source>a plan for other values</source>
<translation>計画時の値に誤差あり</translation>
</message>
<message>
<source>feedback</source>
<translation>フィードバックあり</translation>
</message>
<message>
<source>{count} snapshots</source>
<translation>スナップショット {count} 個</translation>
</message>
<message>
<source>{method} steps</source>
<translation>{method} の固定刻み</translation>
</message>
<message>
<source>with {conditions}</source>
<translation>{conditions}の条件で</translation>
</message>
<message>
<source>until t = {t}</source>
<translation>t = {t} までの間</translation>
</message>
<message>
<source>the curves of {name}</source>
<translation>{name} の曲線</translation>
</message>
<message>
<source>the two tips</source>
<translation>2 つの先端</translation>
</message>
<message>
<source>the tips</source>
<translation>先端</translation>
</message>
<message>
<source>the two positions</source>
<translation>2 つの位置</translation>
</message>
<message>
<source>the positions</source>
<translation>位置</translation>
</message>
<message>
<source>Gap in {name}</source>
<translation>{name} の差</translation>
</message>
<message>
<source>Gap between the tips</source>
<translation>先端どうしの距離</translation>
</message>
<message>
<source>Gap between the positions</source>
<translation>位置の差</translation>
</message>
<message>
<source>the solver's accuracy</source>
<translation>ソルバーの精度</translation>
</message>
<message>
<source>{model} breaks down at t = {t}</source>
<translation>{model} モデルは t = {t} で計算できなくなります</translation>
</message>
<message>
<source>{model} runs away from t = {t}</source>
<translation>{model} モデルは t = {t} から発散します</translation>
</message>
<message>
<source>{gap} for {model}</source>
<translation>{model} で {gap}</translation>
</message>
<message>
<source>{two} stay within {near}, but part by {far}</source>
<translation>{two}の差は {near} 以内ですが、{far} まで広がります</translation>
</message>
<message>
<source>{two} stay within {near}</source>
<translation>{two}の差は {near} 以内です</translation>
</message>
<message>
<source>{two} part by {far}</source>
<translation>{two}は {far} 離れます</translation>
</message>
<message>
<source>{first}, and {second}</source>
<translation>{first}。{second}</translation>
</message>
<message>
<source>the nonlinear run breaks down at t = {t}</source>
<translation>非線形モデルは t = {t} で計算できなくなります</translation>
</message>
<message>
<source>the nonlinear run gives nothing to compare with</source>
<translation>非線形モデルには比べられる値がありません</translation>
</message>
<message>
<source>The smallest gap may be the solver's own error.</source>
<translation>最も小さい差は、ソルバー自身の誤差かもしれません。</translation>
</message>
<message>
<source>{condition}, {result}.</source>
<translation>{condition}、{result}。</translation>
</message>
<message>
<source>{condition}, will the models agree?</source>
<translation>{condition}、モデルは一致するでしょうか？</translation>
</message>
<message>
<source>Stable: gain margin ×{gain}, phase margin {phase}°.</source>
<translation>安定です。ゲイン余裕は ×{gain}、位相余裕は {phase}° です。</translation>
</message>
<message>
<source>Stable at any gain, with a phase margin of {phase}°.</source>
<translation>どのゲインでも安定です。位相余裕は {phase}° です。</translation>
</message>
<message>
<source>Stable, with a gain margin of ×{gain}.</source>
<translation>安定です。ゲイン余裕は ×{gain} です。</translation>
</message>
<message>
<source>Stable at any gain.</source>
<translation>どのゲインでも安定です。</translation>
</message>
<message>
<source>On the edge: a motion neither grows nor dies away.</source>
<translation>安定限界です。増えも減りもしない運動があります。</translation>
</message>
<message>
<source>Unstable. It turns stable at ×{gain} of this gain.</source>
<translation>不安定です。ゲインを ×{gain} にすると安定になります。</translation>
</message>
<message>
<source>Unstable at any gain.</source>
<translation>どのゲインでも不安定です。</translation>
</message>
<message>
<source>Stable.</source>
<translation>安定です。</translation>
</message>
<message>
<source>Not stable.</source>
<translation>安定ではありません。</translation>
</message>
<message>
<source>Stable: every pole lies inside the circle, the outermost at {size}.</source>
<translation>安定です。極はすべて円の内側にあり、最も外側の極の大きさは {size} です。</translation>
</message>
<message>
<source>Unstable: a pole lies outside the circle, at {size}.</source>
<translation>不安定です。円の外側に、大きさ {size} の極があります。</translation>
</message>
<message>
<source>The loop passes its signal straight back with the gain 1, so it has no solution.</source>
<translation>ループが信号をゲイン 1 でそのまま戻すため、解がありません。</translation>
</message>
<message>
<source>{name} is no parameter of the loop. It has: {names}.</source>
<translation>{name} はこのループのパラメータではありません。あるのは {names} です。</translation>
</message>
<message>
<source>The ellipse ends at t = {t:.4g}, past which the motion has no linear model.</source>
<translation>楕円は t = {t:.4g} で終わります。その先の運動には線形モデルがありません。</translation>
</message>
<message>
<source>The ellipse ends at t = {t:.4g}, where the run is changed.</source>
<translation>楕円は、運動が変更される t = {t:.4g} で終わります。</translation>
</message>
<message>
<source>The ellipse ends at t = {t:.4g}, where the motion begins to slide or rest.</source>
<translation>運動が滑りや接触に入る t = {t:.4g} で、楕円は終わります。</translation>
</message>
<message>
<source>Starts in the cloud</source>
<translation>雲の点の数</translation>
</message>
<message>
<source>Cloud's radius</source>
<translation>雲の半径</translation>
</message>
<message>
<source>No equilibrium was found.</source>
<translation>平衡点は見つかりませんでした。</translation>
</message>
<message>
<source>An orbit is left out where no start has this value of {name}.</source>
<translation>{name} がこの値になる初期値がない軌道は省いています。</translation>
</message>
<message>
<source>A plant needs an input or a parameter, and this model has neither.</source>
<translation>プラントには入力かパラメータが必要ですが、このモデルにはどちらもありません。</translation>
</message>
<message>
<source>The time {at:g} lies before the start at {t:g}.</source>
<translation>時刻 {at:g} は開始時刻 {t:g} より前です。</translation>
</message>
<message>
<source>The run does not reach t = {at:g}.</source>
<translation>計算が t = {at:g} に達しません。</translation>
</message>
<message>
<source>Name an input and an output, or else only the signal at which to break the loop.</source>
<translation>入力と出力の両方か、ループを切る信号だけを指定してください。</translation>
</message>
<message>
<source>Here the output does not depend on the input.</source>
<translation>ここでは出力が入力に依存しません。</translation>
</message>
<message>
<source>A loop is closed through {name} already. For its own margins, break it at {name}.</source>
<translation>{name} を通るループがすでに閉じています。そのループの安定余裕を求めるには、{name} で切ってください。</translation>
</message>
<message>
<source>The linear model leaves out what events do.</source>
<translation>線形モデルはイベントの働きを含みません。</translation>
</message>
<message>
<source>The matrices leave the dead time out.</source>
<translation>行列にはむだ時間を含めていません。</translation>
</message>
<message>
<source>A delay gives endless poles or zeros. Only the slower poles are listed, and the matrices leave it out.</source>
<translation>遅れがあると極や零点は無限にあります。遅い極だけを挙げ、行列には遅れを含めていません。</translation>
</message>
<message>
<source>A controller holds the plant at rest. Linearise it “at rest” to try this one.</source>
<translation>制御器はプラントを静止状態に保ちます。試すには「平衡点」で線形化してください。</translation>
</message>
<message>
<source>A controller can act only through a force or a rate, and {name} is more than that.</source>
<translation>制御器が作用できるのは力か変化率だけですが、{name} はそれ以外にも使われています。</translation>
</message>
<message>
<source>This model has an observer already.</source>
<translation>このモデルにはすでにオブザーバがあります。</translation>
</message>
<message>
<source>State feedback</source>
<translation>状態フィードバック</translation>
</message>
<message>
<source>Step of {name}</source>
<translation>{name} のステップ幅</translation>
</message>
<message>
<source>Sensor's noise</source>
<translation>センサーのノイズ</translation>
</message>
<message>
<source>Input's noise</source>
<translation>入力のノイズ</translation>
</message>
<message>
<source>The weights are for a gain. Ask for it with a weight on the effort.</source>
<translation>重みはゲインを求めるためのものです。入力の重みも指定してください。</translation>
</message>
<message>
<source>Ask for the gain in one way: by its poles, or by a weight on the effort.</source>
<translation>ゲインは、極か、入力の重みのどちらか一方で指定してください。</translation>
</message>
<message>
<source>Give at most {limit:,} frequencies, each 0 or more.</source>
<translation>周波数は 0 以上の値を {limit:,} 個まで指定してください。</translation>
</message>
<message>
<source>Frozen at t = {t:.3g}, which is no equilibrium.</source>
<translation>t = {t:.3g} で固定しています。平衡点ではありません。</translation>
</message>
<message>
<source>About the equilibrium {place}, with the drive held as at t = {t:.3g}.</source>
<translation>外力を t = {t:.3g} の値に固定したときの平衡点 {place} のまわり。</translation>
</message>
<message>
<source>About the equilibrium {place}.</source>
<translation>平衡点 {place} のまわり。</translation>
</message>
<message>
<source>No equilibrium was found near this run.</source>
<translation>この運動の近くに平衡点は見つかりませんでした。</translation>
</message>
<message>
<source>with this feedback</source>
<translation>このフィードバックあり</translation>
</message>
<message>
<source>The model has no {name} to show.</source>
<translation>表示する {name} がモデルにありません。</translation>
</message>
<message>
<source>The model's last scene is number {count}.</source>
<translation>このモデルの最後のシーンは {count} 番です。</translation>
</message>
<message>
<source>A range must go from a smaller to a larger number.</source>
<translation>範囲は小さい数から大きい数の順に入力してください。</translation>
</message>
<message>
<source>A sweep needs two different values to go from and to.</source>
<translation>スイープの開始値と終了値は、異なる値にしてください。</translation>
</message>
<message>
<source>A step or a tolerance must be above 0.</source>
<translation>刻み幅や許容誤差は 0 より大きくしてください。</translation>
</message>
<message>
<source>A branch leaves that range.</source>
<translation>その範囲の外へ出る枝があります。</translation>
</message>
<message>
<source>and</source>
<translation>および</translation>
</message>
<message>
<source>Vary</source>
<translation>変える量</translation>
</message>
<message>
<source>From</source>
<translation>開始値</translation>
</message>
<message>
<source>To</source>
<translation>終了値</translation>
</message>
<message>
<source>Leaving out all before t = {skip:g} leaves nothing: the run ends at {t:g}.</source>
<translation>t = {skip:g} より前を除くと何も残りません。計算は {t:g} で終わります。</translation>
</message>
<message>
<source>At this size, the model lacks what {measure} measures.</source>
<translation>この大きさのモデルには、{measure} で測る対象がありません。</translation>
</message>
<message>
<source>{measure} gives many values for each run, and one is needed here.</source>
<translation>{measure} は 1 回の計算から多くの値を返しますが、ここでは値が 1 つだけ必要です。</translation>
</message>
<message>
<source>{measure} gives one value for each run, and a diagram needs many.</source>
<translation>{measure} は 1 回の計算から値を 1 つしか返しませんが、分岐図には多くの値が必要です。</translation>
</message>
<message>
<source>Runs</source>
<translation>試行</translation>
</message>
<message>
<source>Runs a side</source>
<translation>1 辺の点数</translation>
</message>
<message>
<source>Skip to t =</source>
<translation>除外する時刻 t ≤</translation>
</message>
<message>
<source>Target</source>
<translation>目標値</translation>
</message>
<message>
<source>none</source>
<translation>なし</translation>
</message>
<message>
<source>{name} sets the size of the model, and cannot be swept.</source>
<translation>{name} はモデルの大きさを決める値なので、スイープできません。</translation>
</message>
<message>
<source>Solver's step</source>
<translation>ソルバーの刻み幅</translation>
</message>
<message>
<source>Tolerance</source>
<translation>許容誤差</translation>
</message>
<message>
<source>{method} has no tolerance. Vary its step.</source>
<translation>{method} には許容誤差がありません。刻み幅を変化させてください。</translation>
</message>
<message>
<source>Fit</source>
<translation>全体</translation>
</message>
<message>
<source>Zoom, measure, copy or export</source>
<translation>拡大・測定・コピー・エクスポート</translation>
</message>
<message>
<source>slope</source>
<translation>傾き</translation>
</message>
<message>
<source>rate</source>
<translation>増加率</translation>
</message>
<message>
<source>ratio</source>
<translation>比</translation>
</message>
<message>
<source>{name} is off by {size} (rms)</source>
<translation>{name} のずれ {size} (RMS)</translation>
</message>
<message>
<source>Residuals</source>
<translation>残差</translation>
</message>
<message>
<source>Graph</source>
<translation>グラフ</translation>
</message>
<message>
<source>Graph: {name}</source>
<translation>グラフ：{name}</translation>
</message>
<message>
<source>Type the ranges…</source>
<translation>範囲を入力…</translation>
</message>
<message>
<source>Logarithmic x axis</source>
<translation>横軸を対数に</translation>
</message>
<message>
<source>Logarithmic y axis</source>
<translation>縦軸を対数に</translation>
</message>
<message>
<source>Measure with two cursors</source>
<translation>2本のカーソルで測る</translation>
</message>
<message>
<source>Copy the numbers</source>
<translation>数値をコピー</translation>
</message>
<message>
<source>Export the numbers…</source>
<translation>数値をエクスポート…</translation>
</message>
<message>
<source>Ranges</source>
<translation>範囲</translation>
</message>
<message>
<source>Across</source>
<translation>横軸</translation>
</message>
<message>
<source>Up</source>
<translation>縦軸</translation>
</message>
<message>
<source>Apply</source>
<translation>適用</translation>
</message>
<message>
<source>Cancel</source>
<translation>キャンセル</translation>
</message>
<message>
<source>A logarithmic axis has only numbers above 0.</source>
<translation>対数軸には 0 より大きい数しか使えません。</translation>
</message>
<message>
<source>Choose a quantity to show.</source>
<translation>表示する量を選んでください。</translation>
</message>
<message>
<source>{name} is too fast for so long a time. Zoom in first.</source>
<translation>{name} はこの時間の長さに対して速すぎます。先に拡大してください。</translation>
</message>
<message>
<source>from t = {first:.4g} to {last:.4g}</source>
<translation>t = {first:.4g} から {last:.4g} まで</translation>
</message>
<message>
<source>Frequency</source>
<translation>振動数</translation>
</message>
<message>
<source>overshoot {percent} %</source>
<translation>行き過ぎ量 {percent} %</translation>
</message>
<message>
<source>rises in {time}</source>
<translation>立ち上がり時間 {time}</translation>
</message>
<message>
<source>settles in {time}</source>
<translation>整定時間 {time}</translation>
</message>
<message>
<source>has not settled</source>
<translation>整定していません</translation>
</message>
<message>
<source>still {size} off</source>
<translation>偏差 {size} が残る</translation>
</message>
<message>
<source>Zoom in</source>
<translation>拡大</translation>
</message>
<message>
<source>Zoom out</source>
<translation>縮小</translation>
</message>
<message>
<source>Erase the sketch</source>
<translation>予想の絵を消す</translation>
</message>
<message>
<source>Fill the window</source>
<translation>ウィンドウいっぱいに表示</translation>
</message>
<message>
<source>Copy the picture</source>
<translation>画像をコピー</translation>
</message>
<message>
<source>Export the picture…</source>
<translation>画像をエクスポート…</translation>
</message>
<message>
<source>In event {number}:</source>
<translation>イベント {number}：</translation>
</message>
<message>
<source>In a scene:</source>
<translation>シーン：</translation>
</message>
<message>
<source>In a graph:</source>
<translation>グラフ：</translation>
</message>
<message>
<source>In a preset:</source>
<translation>プリセット：</translation>
</message>
<message>
<source>In the model's other settings:</source>
<translation>モデルのその他の設定：</translation>
</message>
<message>
<source>Title</source>
<translation>タイトル</translation>
</message>
<message>
<source>Equations</source>
<translation>方程式</translation>
</message>
<message>
<source>Scene</source>
<translation>シーン</translation>
</message>
<message>
<source>Labels</source>
<translation>名前と単位</translation>
</message>
<message>
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<source>Done</source>
<translation>完了</translation>
</message>
<message>
<source>Repeat it for {loops}</source>
<translation>{loops} について繰り返す</translation>
</message>
<message>
<source>Remove what no longer fits</source>
<translation>合わなくなった設定を削除</translation>
</message>
<message>
<source>Put back what was removed</source>
<translation>削除したものを戻す</translation>
</message>
<message>
<source>Titles, labels and captions keep their words.</source>
<translation>タイトル、ラベル、説明文の文言は変わりません。</translation>
</message>
<message>
<source>Other parts of the model still use the old name.</source>
<translation>モデルの他の部分では、まだ古い名前が使われています。</translation>
</message>
<message>
<source>such as {text}</source>
<translation>例：{text}</translation>
</message>
<message>
<source>blue</source>
<translation>青</translation>
</message>
<message>
<source>orange</source>
<translation>オレンジ</translation>
</message>
<message>
<source>green</source>
<translation>緑</translation>
</message>
<message>
<source>red</source>
<translation>赤</translation>
</message>
<message>
<source>purple</source>
<translation>紫</translation>
</message>
<message>
<source>sky blue</source>
<translation>水色</translation>
</message>
<message>
<source>yellow</source>
<translation>黄</translation>
</message>
<message>
<source>brown</source>
<translation>茶</translation>
</message>
<message>
<source>grey</source>
<translation>灰色</translation>
</message>
<message>
<source>ink</source>
<translation>文字色</translation>
</message>
<message>
<source>Colour</source>
<translation>色</translation>
</message>
<message>
<source>For each</source>
<translation>繰り返し</translation>
</message>
<message>
<source>Type an equation, such as
{one}

or a Lagrangian:
{other}</source>
<translation>方程式を入力してください。例：
{one}

ラグランジアンでも書けます：
{other}</translation>
</message>
<message>
<source>What can I type? ▾</source>
<translation>入力の例 ▾</translation>
</message>
<message>
<source>Understood as</source>
<translation>式の解釈</translation>
</message>
<message>
<source>Remove</source>
<translation>削除</translation>
</message>
<message>
<source>Name</source>
<translation>名前</translation>
</message>
<message>
<source>bounce</source>
<translation>バウンド</translation>
</message>
<message>
<source>When</source>
<translation>条件</translation>
</message>
<message>
<source>every … (a period)</source>
<translation>一定の周期ごと</translation>
</message>
<message>
<source>Direction</source>
<translation>向き</translation>
</message>
<message>
<source>Only if</source>
<translation>追加条件</translation>
</message>
<message>
<source>always</source>
<translation>常に</translation>
</message>
<message>
<source>Then set</source>
<translation>リセット</translation>
</message>
<message>
<source>Stop after</source>
<translation>停止する回数</translation>
</message>
<message>
<source>never; type 1 to stop at once</source>
<translation>停止しない（1 で初回に停止）</translation>
</message>
<message>
<source>Also at the start (at_start)</source>
<translation>開始時にも発生 (at_start)</translation>
</message>
<message>
<source>+ Add an event</source>
<translation>+ イベントを追加</translation>
</message>
<message>
<source>+ Stop at y = 0</source>
<translation>+ y = 0 で止める</translation>
</message>
<message>
<source>landing</source>
<translation>着地</translation>
</message>
<message>
<source>+ Bounce at y = 0</source>
<translation>+ y = 0 ではね返す</translation>
</message>
<message>
<source>An event marks the moment when its condition is met. It can also set states anew, or stop the run.</source>
<translation>イベントは、条件が満たされた瞬間を記録します。状態変数をリセットしたり、計算を停止したりすることもできます。</translation>
</message>
<message>
<source>Show more, of {count}</source>
<translation>さらに表示（残り {count}）</translation>
</message>
<message>
<source>Label of {name}</source>
<translation>{name} の名前</translation>
</message>
<message>
<source>Label</source>
<translation>ラベル</translation>
</message>
<message>
<source>Unit of {name}</source>
<translation>{name} の単位</translation>
</message>
<message>
<source>Unit</source>
<translation>単位</translation>
</message>
<message>
<source>Range, colour and where it is shown</source>
<translation>範囲、色、表示する場所</translation>
</message>
<message>
<source>Lesson</source>
<translation>ねらい</translation>
</message>
<message>
<source>One sentence on what to look for</source>
<translation>注目する点を一文で</translation>
</message>
<message>
<source>Unit of time</source>
<translation>時間の単位</translation>
</message>
<message>
<source>Units are labels. Nothing is converted, except degrees: type deg.</source>
<translation>単位は表示だけで、換算はしません。度だけは換算します（deg と入力）。</translation>
</message>
<message>
<source>Quantity</source>
<translation>表示する量</translation>
</message>
<message>
<source>Mass</source>
<translation>質量</translation>
</message>
<message>
<source>Symbol</source>
<translation>記号</translation>
</message>
<message>
<source>Range</source>
<translation>範囲</translation>
</message>
<message>
<source>An angle: show it in degrees</source>
<translation>角度として度で表示する</translation>
</message>
<message>
<source>Slider in the form</source>
<translation>フォームにスライダーを出す</translation>
</message>
<message>
<source>Slider in a presentation</source>
<translation>プレゼンテーションにスライダーを出す</translation>
</message>
<message>
<source>Curve in Graphs</source>
<translation>グラフに描く</translation>
</message>
<message>
<source>Bar on the stage, as an energy</source>
<translation>エネルギーとしてステージに棒で示す</translation>
</message>
<message>
<source>Should stay constant: check it in Accuracy</source>
<translation>保存量として「精度」で確かめる</translation>
</message>
<message>
<source>Velocity</source>
<translation>速度</translation>
</message>
<message>
<source>Acceleration</source>
<translation>加速度</translation>
</message>
<message>
<source>Force</source>
<translation>力</translation>
</message>
<message>
<source>Handle</source>
<translation>つまみ</translation>
</message>
<message>
<source>At x, y, z</source>
<translation>位置 x, y, z</translation>
</message>
<message>
<source>At x, y</source>
<translation>位置 x, y</translation>
</message>
<message>
<source>Shape</source>
<translation>図形</translation>
</message>
<message>
<source>To x, y, z</source>
<translation>終点 x, y, z</translation>
</message>
<message>
<source>To x, y</source>
<translation>終点 x, y</translation>
</message>
<message>
<source>Angle</source>
<translation>角度</translation>
</message>
<message>
<source>Height</source>
<translation>高さ</translation>
</message>
<message>
<source>From, to</source>
<translation>範囲</translation>
</message>
<message>
<source>Runs over</source>
<translation>変数</translation>
</message>
<message>
<source>Corners</source>
<translation>頂点</translation>
</message>
<message>
<source>Where</source>
<translation>条件</translation>
</message>
<message>
<source>Sides</source>
<translation>3 辺の長さ</translation>
</message>
<message>
<source>Turned by</source>
<translation>回転行列</translation>
</message>
<message>
<source>Size</source>
<translation>大きさ</translation>
</message>
<message>
<source>Dashed</source>
<translation>破線</translation>
</message>
<message>
<source>Strobe</source>
<translation>ストロボ</translation>
</message>
<message>
<source>Value x, y, z</source>
<translation>値 x, y, z</translation>
</message>
<message>
<source>Value x, y</source>
<translation>成分 x, y</translation>
</message>
<message>
<source>that of its point</source>
<translation>その点の値</translation>
</message>
<message>
<source>Line from</source>
<translation>線の始点</translation>
</message>
<message>
<source>Sets</source>
<translation>変える量</translation>
</message>
<message>
<source>the states in its point</source>
<translation>その点が使う状態</translation>
</message>
<message>
<source>Hint</source>
<translation>ヒント</translation>
</message>
<message>
<source>Drag to throw</source>
<translation>ドラッグして投げる</translation>
</message>
<message>
<source>Title of the scene</source>
<translation>シーンの題名</translation>
</message>
<message>
<source>Caption</source>
<translation>説明文</translation>
</message>
<message>
<source>A line on the stage</source>
<translation>ステージに表示する 1 行</translation>
</message>
<message>
<source>Name of the x axis</source>
<translation>x 軸の名前</translation>
</message>
<message>
<source>Name of the y axis</source>
<translation>y 軸の名前</translation>
</message>
<message>
<source>Axes</source>
<translation>軸</translation>
</message>
<message>
<source>Scenes ▾</source>
<translation>シーン ▾</translation>
</message>
<message>
<source>+ Add ▾</source>
<translation>+ 追加 ▾</translation>
</message>
<message>
<source>Move up: draw it earlier</source>
<translation>上へ（奥に描く）</translation>
</message>
<message>
<source>Move down: draw it on top</source>
<translation>下へ（手前に描く）</translation>
</message>
<message>
<source>Duplicate</source>
<translation>複製</translation>
</message>
<message>
<source>Delete</source>
<translation>削除</translation>
</message>
<message>
<source>All that is in the scene</source>
<translation>シーンにあるもの</translation>
</message>
<message>
<source>Event markers</source>
<translation>イベントの印</translation>
</message>
<message>
<source>+ Force ▾</source>
<translation>+ 力 ▾</translation>
</message>
<message>
<source>Click a shape on the stage to change it. Drag a fixed point to move it.</source>
<translation>ステージの図形をクリックすると変更できます。固定された点はドラッグで動かせます。</translation>
</message>
<message>
<source>Click a shape on the stage to change it. Drag beside the shapes to turn the view.</source>
<translation>ステージの図形をクリックすると変更できます。図形のないところをドラッグすると、視点が回ります。</translation>
</message>
<message>
<source>It moves by the equations, so its place is typed and not dragged.</source>
<translation>方程式に従って動くので、位置はドラッグではなく式で決めます。</translation>
</message>
<message>
<source>Click it on the stage</source>
<translation>ステージでクリックして選ぶ</translation>
</message>
<message>
<source>Attach ▾</source>
<translation>つなぐ ▾</translation>
</message>
<message>
<source>Put this point on a body, or on a spot</source>
<translation>この点を物体か好きな場所につなぎます</translation>
</message>
<message>
<source>Other shapes</source>
<translation>その他の図形</translation>
</message>
<message>
<source>The net force</source>
<translation>合力</translation>
</message>
<message>
<source>weight</source>
<translation>重力</translation>
</message>
<message>
<source>One that I type</source>
<translation>自分で入力する</translation>
</message>
<message>
<source>Backdrop</source>
<translation>背景</translation>
</message>
<message>
<source>Plain</source>
<translation>無地</translation>
</message>
<message>
<source>Sky</source>
<translation>空</translation>
</message>
<message>
<source>Space</source>
<translation>宇宙</translation>
</message>
<message>
<source>Separate scales for x and y</source>
<translation>x と y を別々の縮尺にする</translation>
</message>
<message>
<source>New scene</source>
<translation>新しいシーン</translation>
</message>
<message>
<source>Duplicate this scene</source>
<translation>このシーンを複製</translation>
</message>
<message>
<source>Remove this scene</source>
<translation>このシーンを削除</translation>
</message>
<message>
<source>Show it as an inset too</source>
<translation>小窓にも表示する</translation>
</message>
<message>
<source>Show it beside the others</source>
<translation>ほかのシーンの横に表示する</translation>
</message>
<message>
<source>The scene can be edited once the model has no mistake.</source>
<translation>モデルの誤りがなくなると、シーンを編集できます。</translation>
</message>
<message>
<source>A law of motion</source>
<translation>運動方程式</translation>
</message>
<message>
<source>A rate</source>
<translation>変化率</translation>
</message>
<message>
<source>A start</source>
<translation>初期値</translation>
</message>
<message>
<source>A slider, with its unit</source>
<translation>単位つきのスライダー</translation>
</message>
<message>
<source>An angle in degrees</source>
<translation>度で表した角度</translation>
</message>
<message>
<source>Something to plot</source>
<translation>グラフにする量</translation>
</message>
<message>
<source>A function</source>
<translation>関数</translation>
</message>
<message>
<source>A case</source>
<translation>場合分け</translation>
</message>
<message>
<source>A Lagrangian</source>
<translation>ラグランジアン</translation>
</message>
<message>
<source>A force on its coordinate</source>
<translation>その座標にはたらく力</translation>
</message>
<message>
<source>An input</source>
<translation>入力</translation>
</message>
<message>
<source>A constraint</source>
<translation>拘束条件</translation>
</message>
<message>
<source>A vector</source>
<translation>ベクトル</translation>
</message>
<message>
<source>A matrix</source>
<translation>行列</translation>
</message>
<message>
<source>A transfer function</source>
<translation>伝達関数</translation>
</message>
<message>
<source>A delay</source>
<translation>遅れ</translation>
</message>
<message>
<source>A map</source>
<translation>写像</translation>
</message>
<message>
<source>A family</source>
<translation>添字つきの式</translation>
</message>
<message>
<source>{speed}× real time</source>
<translation>実時間の {speed} 倍速</translation>
</message>
<message>
<source>{time} per second</source>
<translation>1 秒あたり {time}</translation>
</message>
<message>
<source>Export</source>
<translation>エクスポート</translation>
</message>
<message>
<source>Cancelled. Nothing was written.</source>
<translation>キャンセルしました。何も書き込んでいません。</translation>
</message>
<message>
<source>Saved {name}.</source>
<translation>{name} を保存しました。</translation>
</message>
<message>
<source>Tables</source>
<translation>表</translation>
</message>
<message>
<source>Drawing the animation…</source>
<translation>アニメーションを作成中…</translation>
</message>
<message>
<source>The picture is on the clipboard.</source>
<translation>画像をクリップボードにコピーしました。</translation>
</message>
<message>
<source>The numbers are on the clipboard.</source>
<translation>数値をクリップボードにコピーしました。</translation>
</message>
<message>
<source>Stage</source>
<translation>ステージ</translation>
</message>
<message>
<source>Play</source>
<translation>再生</translation>
</message>
<message>
<source>Pause</source>
<translation>一時停止</translation>
</message>
<message>
<source>Back to the start</source>
<translation>最初に戻る</translation>
</message>
<message>
<source>Time</source>
<translation>時刻</translation>
</message>
<message>
<source>Speed</source>
<translation>再生速度</translation>
</message>
<message>
<source>Predict</source>
<translation>予想</translation>
</message>
<message>
<source>What will happen? Draw your guess, and then press Play.</source>
<translation>どうなるでしょうか？予想を描いてから再生してください。</translation>
</message>
<message>
<source>Will the models agree?</source>
<translation>モデルは一致するでしょうか？</translation>
</message>
<message>
<source>Go to a step</source>
<translation>場面を選ぶ</translation>
</message>
<message>
<source>Previous step</source>
<translation>前の場面</translation>
</message>
<message>
<source>Next step</source>
<translation>次の場面</translation>
</message>
<message>
<source>Reset</source>
<translation>元に戻す</translation>
</message>
<message>
<source>Picture</source>
<translation>静止画</translation>
</message>
<message>
<source>total</source>
<translation>合計</translation>
</message>
<message>
<source>A still picture, made with the step's own values.</source>
<translation>ステップ本来の値で作った静止画です。</translation>
</message>
<message>
<source>This step is a still picture.</source>
<translation>このステップは静止画です。</translation>
</message>
<message>
<source>This step is a recording.</source>
<translation>このステップは録画です。</translation>
</message>
<message>
<source>Steering needs odegui itself. The page shows the motion without it.</source>
<translation>操縦には odegui 本体が必要です。このページでは操縦なしの動きを表示します。</translation>
</message>
<message>
<source>At this setting, the page cannot follow the other sliders and the handles.</source>
<translation>この設定では、ほかのスライダーとハンドルは動かせません。</translation>
</message>
<message>
<source>The page can follow this motion only as far as t = {t}.</source>
<translation>このページで計算できるのは t = {t} までです。</translation>
</message>
<message>
<source>The events pile up at about t = {t}, and the page stops there.</source>
<translation>t = {t} 付近にイベントが集積するため、ページはそこで止まります。</translation>
</message>
<message>
<source>{model} runs away from t = {t}.</source>
<translation>{model} は t = {t} から大きく外れていきます。</translation>
</message>
<message>
<source>An event at t = {t} ends the comparison.</source>
<translation>t = {t} のイベントで比較は終わります。</translation>
</message>
<message>
<source>{name} cannot be changed in this step.</source>
<translation>このステップでは {name} を変更できません。</translation>
</message>
<message>
<source>The page cannot solve the motion with these values.</source>
<translation>この値では、このページで動きを計算できません。</translation>
</message>
<message>
<source>{name} cannot be set to {value}.</source>
<translation>{name} は {value} にできません。</translation>
</message>
<message>
<source>This page does not have the step that the address names.</source>
<translation>アドレスで指定されたステップは、このページにありません。</translation>
</message>
<message>
<source>Forces</source>
<translation>力</translation>
</message>
<message>
<source>The fit gives {values}</source>
<translation>フィットの結果：{values}</translation>
</message>
<message>
<source>Change</source>
<translation>変更</translation>
</message>
<message>
<source>Find {names} from the points.</source>
<translation>測定点から {names} を求めましょう。</translation>
</message>
<message>
<source>What will happen? Sketch it, and say why.</source>
<translation>どうなるでしょう？　予想を描き、理由を書きましょう。</translation>
</message>
<message>
<source>Question {number}</source>
<translation>問{number}</translation>
</message>
<message>
<source>Open this page in a web browser, and it comes to life.</source>
<translation>ウェブブラウザーで開くと、このページは動きます。</translation>
</message>
<message>
<source>Name:</source>
<translation>名前:</translation>
</message>
<message>
<source>Values</source>
<translation>値</translation>
</message>
<message>
<source>Made with odegui.</source>
<translation>odegui で作成。</translation>
</message>
<message>
<source>The window cannot open: the screen does not answer, or a system library that Qt needs is missing. On Debian or Ubuntu, “python3 packaging/start.py” installs them. “odegui run” needs no window.</source>
<translation>ウィンドウを開けません。画面が応答しないか、Qt に必要なシステムライブラリがありません。Debian や Ubuntu では「python3 packaging/start.py」でインストールできます。「odegui run」はウィンドウなしで使えます。</translation>
</message>
<message>
<source>There is no screen to open the window on. “odegui run” and “odegui linearize” need none.</source>
<translation>ウィンドウを表示する画面がありません。「odegui run」と「odegui linearize」は画面なしで使えます。</translation>
</message>
<message>
<source>A spring</source>
<translation>ばね</translation>
</message>
<message>
<source>A pendulum</source>
<translation>振り子</translation>
</message>
<message>
<source>A projectile</source>
<translation>放物運動</translation>
</message>
<message>
<source>In three dimensions</source>
<translation>3 次元で</translation>
</message>
<message>
<source>Two populations</source>
<translation>2 種の個体数</translation>
</message>
<message>
<source>A plant in a loop</source>
<translation>フィードバック系</translation>
</message>
<message>
<source>Type your own equations on the left, or begin with one of these.</source>
<translation>左に方程式を入力するか、次のどれかから始めてください。</translation>
</message>
<message>
<source>The motion appears here as soon as the equations make sense.</source>
<translation>方程式が完成すると、ここに運動が表示されます。</translation>
</message>
<message>
<source>Opening…</source>
<translation>読み込み中…</translation>
</message>
<message>
<source>Remove this change</source>
<translation>この変更を消す</translation>
</message>
<message>
<source>Remove the changes</source>
<translation>変更をすべて消す</translation>
</message>
<message>
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<source>Mark</source>
<translation>印</translation>
</message>
<message>
<source>Show its markers on the stage, the graphs and the timeline</source>
<translation>ステージ、グラフ、タイムラインに印を表示します</translation>
</message>
<message>
<source>Mark {name}</source>
<translation>{name}の印を表示</translation>
</message>
<message>
<source>as it becomes true</source>
<translation>成立した瞬間</translation>
</message>
<message>
<source>at a fixed period</source>
<translation>一定の周期ごと</translation>
</message>
<message>
<source>Preset</source>
<translation>プリセット</translation>
</message>
<message>
<source>Your own values</source>
<translation>カスタム</translation>
</message>
<message>
<source>Reset all</source>
<translation>すべて戻す</translation>
</message>
<message>
<source>From now on</source>
<translation>今から変える</translation>
</message>
<message>
<source>A parameter changes in mid-run, and the past stays   ( N )</source>
<translation>パラメータを途中で変えます。過去はそのままです   ( N )</translation>
</message>
<message>
<source>Add and edit presets</source>
<translation>プリセットの追加と編集</translation>
</message>
<message>
<source>Values of {x}</source>
<translation>{x} の値</translation>
</message>
<message>
<source>Start of {x}</source>
<translation>{x} の初期値</translation>
</message>
<message>
<source>Standard</source>
<translation>標準</translation>
</message>
<message>
<source>Presets</source>
<translation>プリセット</translation>
</message>
<message>
<source>A preset holds the values that differ from the model's own, the pins, and the view with its zoom and its sliders. Page Down walks through them, and Save keeps them.</source>
<translation>プリセットは、モデル本来の値と異なる値、ピン、拡大やスライダーを含む表示を記憶します。Page Down で順に進み、保存するとファイルに残ります。</translation>
</message>
<message>
<source>Choose up to {count} fields for the presentation</source>
<translation>プレゼンに出す項目を {count} 個まで選びます</translation>
</message>
<message>
<source>Sliders ▾</source>
<translation>スライダー ▾</translation>
</message>
<message>
<source>Add what is shown</source>
<translation>現在の表示を追加</translation>
</message>
<message>
<source>Replace by what is shown</source>
<translation>現在の表示で置換</translation>
</message>
<message>
<source>Move up</source>
<translation>上へ</translation>
</message>
<message>
<source>Move down</source>
<translation>下へ</translation>
</message>
<message>
<source>Undo</source>
<translation>元に戻す</translation>
</message>
<message>
<source>Step {number}</source>
<translation>場面 {number}</translation>
</message>
<message>
<source>Click to change its label, unit, range or colour</source>
<translation>クリックすると名前、単位、範囲、色を変えられます</translation>
</message>
<message>
<source>Demos</source>
<translation>デモ</translation>
</message>
<message>
<source>Yours ▾</source>
<translation>自作 ▾</translation>
</message>
<message>
<source>+ New</source>
<translation>+ 新規</translation>
</message>
<message>
<source>Type your own equations</source>
<translation>方程式を自分で入力します</translation>
</message>
<message>
<source>Another takes the place of {name}</source>
<translation>次に選ぶと「{name}」と入れ替わります</translation>
</message>
<message>
<source>{name}, from now on</source>
<translation>{name}（今から）</translation>
</message>
<message>
<source>{count:,} rows of numbers from row {row} on.</source>
<translation>{row} 行目から {count:,} 行の数値があります。</translation>
</message>
<message>
<source>Commas are the decimal mark.</source>
<translation>小数点はコンマです。</translation>
</message>
<message>
<source>Its times are counted in the model's unit of time, or else in seconds.</source>
<translation>時刻はモデルの時間の単位（なければ秒）で数えます。</translation>
</message>
<message>
<source>Rows that are no measurements: {rows}.</source>
<translation>測定値でない行: {rows}。</translation>
</message>
<message>
<source>It has no header.</source>
<translation>見出しはありません。</translation>
</message>
<message>
<source>Reading the table…</source>
<translation>表を読み込んでいます…</translation>
</message>
<message>
<source>Sheet</source>
<translation>シート</translation>
</message>
<message>
<source>The first row is the start of the run</source>
<translation>最初の行を計算の開始時刻にする</translation>
</message>
<message>
<source>Use the table</source>
<translation>この表を使う</translation>
</message>
<message>
<source>Remove the table</source>
<translation>表を取り除く</translation>
</message>
<message>
<source>Row</source>
<translation>行</translation>
</message>
<message>
<source>not used</source>
<translation>使わない</translation>
</message>
<message>
<source>the time</source>
<translation>時刻</translation>
</message>
<message>
<source>drives {name}</source>
<translation>{name} を駆動</translation>
</message>
<message>
<source>Column</source>
<translation>列</translation>
</message>
<message>
<source>What it is</source>
<translation>対応する量</translation>
</message>
<message>
<source>Multiply by</source>
<translation>倍率</translation>
</message>
<message>
<source>Which column is the time? Choose “the time” beside one.</source>
<translation>どの列が時刻ですか？ その列の横で「時刻」を選んでください。</translation>
</message>
<message>
<source>Timeline</source>
<translation>タイムライン</translation>
</message>
<message>
<source>in contact</source>
<translation>接触中</translation>
</message>
<message>
<source>Step back</source>
<translation>コマ戻し</translation>
</message>
<message>
<source>Play or pause</source>
<translation>再生／一時停止</translation>
</message>
<message>
<source>Step forward</source>
<translation>コマ送り</translation>
</message>
<message>
<source>Previous event</source>
<translation>前のイベント</translation>
</message>
<message>
<source>Next event</source>
<translation>次のイベント</translation>
</message>
<message>
<source>Play in a loop</source>
<translation>繰り返し再生</translation>
</message>
<message>
<source>Keep going</source>
<translation>ずっと続ける</translation>
</message>
<message>
<source>Speed, loop and events</source>
<translation>再生速度、繰り返し、イベント</translation>
</message>
<message>
<source>Another draw</source>
<translation>別の乱数</translation>
</message>
<message>
<source>Run again with other noise</source>
<translation>別のノイズでもう一度実行します</translation>
</message>
<message>
<source>step {number}</source>
<translation>ステップ {number}</translation>
</message>
<message>
<source>The picture could not be drawn.</source>
<translation>画像を作成できませんでした。</translation>
</message>
<message>
<source>hand</source>
<translation>手の分</translation>
</message>
<message>
<source>Solid: nonlinear</source>
<translation>実線: 非線形モデル</translation>
</message>
<message>
<source>Dashed on it: {name}</source>
<translation>重なる破線: {name}</translation>
</message>
<message>
<source>Magnified {factor:,.0f}×</source>
<translation>{factor:,.0f} 倍に拡大</translation>
</message>
<message>
<source>Steer with the arrow keys, or drag here</source>
<translation>矢印キーか、ここをドラッグして操縦します</translation>
</message>
<message>
<source>Trails</source>
<translation>軌跡</translation>
</message>
<message>
<source>Magnifier</source>
<translation>拡大鏡</translation>
</message>
<message>
<source>Side by side</source>
<translation>並べて表示</translation>
</message>
<message>
<source>Grid</source>
<translation>グリッド</translation>
</message>
<message>
<source>Where the linear models are taken</source>
<translation>線形化した時点の姿勢</translation>
</message>
<message>
<source>With the arrow keys or the pointer</source>
<translation>矢印キーかポインターで操縦します</translation>
</message>
<message>
<source>Pen</source>
<translation>ペン</translation>
</message>
<message>
<source>Draw your guess on the stage or a graph</source>
<translation>ステージやグラフに予想を描きます</translation>
</message>
<message>
<source>Erase</source>
<translation>絵を消す</translation>
</message>
<message>
<source>Remove this pin</source>
<translation>このピン留めを解除</translation>
</message>
<message>
<source>not solved yet</source>
<translation>未計算</translation>
</message>
<message>
<source>Remove pin {number}, {label}</source>
<translation>ピン留め {number}（{label}）を解除</translation>
</message>
<message>
<source>Put both ends in one picture.</source>
<translation>両端を同じ図の中に置いてください。</translation>
</message>
<message>
<source>{name} (missed)</source>
<translation>{name}（見逃し）</translation>
</message>
<message>
<source>Ruler</source>
<translation>ものさし</translation>
</message>
<message>
<source>Progress</source>
<translation>進行状況</translation>
</message>
<message>
<source>Front</source>
<translation>正面</translation>
</message>
<message>
<source>Side</source>
<translation>側面</translation>
</message>
<message>
<source>Top</source>
<translation>真上</translation>
</message>
<message>
<source>Show everything again</source>
<translation>元の表示に戻す</translation>
</message>
<message>
<source>More switches, zoom and the ruler</source>
<translation>その他の表示、ズーム、ものさし</translation>
</message>
<message>
<source>Solving…</source>
<translation>計算中…</translation>
</message>
<message>
<source>The future is hidden.</source>
<translation>この先は隠れています。</translation>
</message>
<message>
<source>Cancelled. What was finished is still shown.</source>
<translation>中止しました。計算が済んだところまでを表示しています。</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>キャンセルしました。</translation>
</message>
<message>
<source>The last good run is still shown.</source>
<translation>最後に成功した計算結果を表示しています。</translation>
</message>
<message>
<source>Your last change is not in use yet.</source>
<translation>最後の変更はまだ反映されていません。</translation>
</message>
<message>
<source>New model</source>
<translation>新規モデル</translation>
</message>
<message>
<source>Click the body or the spot where it ends.</source>
<translation>終点にする物体か場所をクリックしてください。</translation>
</message>
<message>
<source>Click the body or the spot where it begins.</source>
<translation>始点にする物体か場所をクリックしてください。</translation>
</message>
<message>
<source>Click its body, or a spot.</source>
<translation>つなぐ物体か場所をクリックしてください。</translation>
</message>
<message>
<source>start</source>
<translation>初期値</translation>
</message>
<message>
<source>odegui met an error of its own: {error!r}</source>
<translation>odegui で内部エラーが発生しました：{error!r}</translation>
</message>
<message>
<source>{method}: holds a swing on its line</source>
<translation>{method}: 線上なら振動を保つ</translation>
</message>
<message>
<source>{method}: its region changes with its order</source>
<translation>{method}: 領域は次数によって変わる</translation>
</message>
<message>
<source>{method}: stable outside</source>
<translation>{method}: 外側で安定</translation>
</message>
<message>
<source>{method}: stable inside</source>
<translation>{method}: 内側で安定</translation>
</message>
<message>
<source>dots: hλ of the run</source>
<translation>点: 実行の hλ</translation>
</message>
<message>
<source>{method} is unstable at t = {t}: it makes a motion grow that should not.</source>
<translation>{method} は t = {t} で不安定です。増えないはずの運動を増やしてしまいます。</translation>
</message>
<message>
<source>Error</source>
<translation>誤差</translation>
</message>
<message>
<source>Step size</source>
<translation>ステップ幅</translation>
</message>
<message>
<source>Drift</source>
<translation>保存量の変化</translation>
</message>
<message>
<source>Cost and error</source>
<translation>計算量と誤差</translation>
</message>
<message>
<source>Error against step</source>
<translation>刻み幅と誤差</translation>
</message>
<message>
<source>Compare with ▾</source>
<translation>比較 ▾</translation>
</message>
<message>
<source>Lay other methods over the current one</source>
<translation>ほかの解法の結果を重ねて表示します</translation>
</message>
<message>
<source>Conserved quantity</source>
<translation>保存量</translation>
</message>
<message>
<source>Along the run</source>
<translation>時間と誤差</translation>
</message>
<message>
<source>% of range</source>
<translation>変動幅比 %</translation>
</message>
<message>
<source>A slope of 2 means that half the step leaves a quarter of the error.</source>
<translation>傾きが 2 なら、刻み幅を半分にすると誤差は 4 分の 1 になります。</translation>
</message>
<message>
<source>Even the smallest step loses the motion, so no slope shows. Try an earlier end time.</source>
<translation>最小のステップ幅でも運動を追えないため、傾きが現れません。終了時刻を早めてみてください。</translation>
</message>
<message>
<source>A method has no slope here if its errors lie on no line, or are as small as rounding.</source>
<translation>誤差が直線に乗らない解法や、丸め誤差ほど小さい解法には、傾きを示しません。</translation>
</message>
<message>
<source>A method that chooses its own steps has no line here.</source>
<translation>ステップ幅を自分で選ぶ解法は、ここには描かれません。</translation>
</message>
<message>
<source>Steps</source>
<translation>ステップ</translation>
</message>
<message>
<source>Evals</source>
<translation>評価回数</translation>
</message>
<message>
<source>Ends</source>
<translation>終了</translation>
</message>
<message>
<source>Trusted</source>
<translation>信頼範囲</translation>
</message>
<message>
<source>{method}: slope {n}</source>
<translation>{method}: 傾き {n}</translation>
</message>
<message>
<source>Largest error</source>
<translation>最大誤差</translation>
</message>
<message>
<source>all</source>
<translation>全区間</translation>
</message>
<message>
<source>to {t}</source>
<translation>{t} まで</translation>
</message>
<message>
<source>Error is a share of each state's range, against {method} at rtol {rtol}.</source>
<translation>誤差は、{method}（rtol {rtol}）の解との差を、各状態変数の変動幅に対する割合で表しています。</translation>
</message>
<message>
<source>It passes {limit:.0%} at t = {t}: from there the timeline is shaded.</source>
<translation>t = {t} で {limit:.0%} を超えます。その先はタイムラインを網掛けにしています。</translation>
</message>
<message>
<source>That run got only to t = {t}.</source>
<translation>基準の計算は t = {t} までしか進みませんでした。</translation>
</message>
<message>
<source>That is hardly tighter than this run, so the error is only a rough guess.</source>
<translation>基準の精度がこの計算とほとんど変わらないため、誤差はおおよその目安です。</translation>
</message>
<message>
<source>Mass matrix</source>
<translation>質量行列</translation>
</message>
<message>
<source>Typesetting…</source>
<translation>数式を整形中…</translation>
</message>
<message>
<source>… and {count} more.</source>
<translation>… ほか {count} 件</translation>
</message>
<message>
<source>M at the current time:</source>
<translation>現在の時刻の M：</translation>
</message>
<message>
<source>{name}, missed</source>
<translation>{name}（見逃し）</translation>
</message>
<message>
<source>{name}, rising</source>
<translation>{name}（増加時）</translation>
</message>
<message>
<source>{name}, falling</source>
<translation>{name}（減少時）</translation>
</message>
<message>
<source>Value</source>
<translation>値</translation>
</message>
<message>
<source>missed</source>
<translation>見逃し</translation>
</message>
<message>
<source>step ends</source>
<translation>ステップの端点</translation>
</message>
<message>
<source>its step</source>
<translation>該当ステップ</translation>
</message>
<message>
<source>thrown away</source>
<translation>捨てた部分</translation>
</message>
<message>
<source>Event function</source>
<translation>イベント関数</translation>
</message>
<message>
<source>Close-up</source>
<translation>拡大図</translation>
</message>
<message>
<source>Table of events</source>
<translation>イベントの表</translation>
</message>
<message>
<source>Check signs at step ends only</source>
<translation>ステップの両端だけで符号を判定</translation>
</message>
<message>
<source>As most solvers do. The model Beam shows what that can miss.</source>
<translation>多くのソルバーが使う方法です。何を見逃すかは、モデル「光センサー」で確かめられます。</translation>
</message>
<message>
<source>Here that misses no event: no step hides a crossing.</source>
<translation>ここでは見逃しはありません。ステップの途中に隠れた交差がないためです。</translation>
</message>
<message>
<source>None is missed so far.</source>
<translation>ここまでに見逃しはありません。</translation>
</message>
<message>
<source>No event happens in this run.</source>
<translation>この計算ではイベントは起こりません。</translation>
</message>
<message>
<source>No event so far.</source>
<translation>まだイベントは起きていません。</translation>
</message>
<message>
<source>That misses {missed} of the {count} events.</source>
<translation>この方法では、{count} 回のイベントのうち {missed} 回を見逃します。</translation>
</message>
<message>
<source>Event</source>
<translation>イベント</translation>
</message>
<message>
<source>Event {n}, “{name}”, at t = {t}.</source>
<translation>イベント {n}「{name}」は t = {t} で起こります。</translation>
</message>
<message>
<source>It lies in step {step}, from {a} to {b}.</source>
<translation>第 {step} ステップ（{a} ～ {b}）の中にあります。</translation>
</message>
<message>
<source>The state stays as it is.</source>
<translation>状態は変わりません。</translation>
</message>
<message>
<source>Fit values</source>
<translation>フィット</translation>
</message>
<message>
<source>Tick the values to free, and press this</source>
<translation>自由にする値にチェックを付けて押します</translation>
</message>
<message>
<source>No column of the table is matched to a quantity.</source>
<translation>どの列も量に対応づけられていません。</translation>
</message>
<message>
<source>{name} follows the table.</source>
<translation>{name} は表に従います。</translation>
</message>
<message>
<source>No point lies within the run and the trim. Both go by the graph's time.</source>
<translation>計算と指定した範囲の中に点がありません。どちらもグラフの時刻で指定します。</translation>
</message>
<message>
<source>An event stops the run before the last point. Untick its stop under Events.</source>
<translation>最後の点より前にイベントが計算を止めています。「イベント」で停止のチェックを外してください。</translation>
</message>
<message>
<source>Spectrum: {name}</source>
<translation>スペクトル: {name}</translation>
</message>
<message>
<source>Fit and residuals</source>
<translation>フィットと残差</translation>
</message>
<message>
<source>All graphs</source>
<translation>すべてのグラフ</translation>
</message>
<message>
<source>Match the columns, or remove it</source>
<translation>列を対応づける、または表を取り除く</translation>
</message>
<message>
<source>Table…</source>
<translation>データ表…</translation>
</message>
<message>
<source>As a spectrum</source>
<translation>スペクトルで表示</translation>
</message>
<message>
<source>Add measurements…</source>
<translation>測定データを追加…</translation>
</message>
<message>
<source>Add a graph</source>
<translation>グラフを追加</translation>
</message>
<message>
<source>Remove this graph</source>
<translation>このグラフを削除</translation>
</message>
<message>
<source>Choose the quantities of this graph</source>
<translation>このグラフに表示する量を選びます</translation>
</message>
<message>
<source>Show ▾</source>
<translation>表示 ▾</translation>
</message>
<message>
<source>Add the discrete LTV model, by Tustin's rule</source>
<translation>Tustin 法で離散化した LTV モデルを加えます</translation>
</message>
<message>
<source>Add the time-invariant model, frozen at the start</source>
<translation>初期時刻で固定した時不変モデルを加えます</translation>
</message>
<message>
<source>Error in</source>
<translation>誤差の対象</translation>
</message>
<message>
<source>Curves</source>
<translation>曲線</translation>
</message>
<message>
<source>Gap</source>
<translation>差</translation>
</message>
<message>
<source>snapshots</source>
<translation>スナップショット</translation>
</message>
<message>
<source>Tip position</source>
<translation>先端の位置</translation>
</message>
<message>
<source>Position</source>
<translation>位置</translation>
</message>
<message>
<source>Largest errors</source>
<translation>最大誤差の一覧</translation>
</message>
<message>
<source>Largest</source>
<translation>最大</translation>
</message>
<message>
<source>Past the threshold</source>
<translation>しきい値超え</translation>
</message>
<message>
<source>never</source>
<translation>なし</translation>
</message>
<message>
<source>not yet</source>
<translation>未到達</translation>
</message>
<message>
<source>LTV (continuous)</source>
<translation>LTV（連続時間）</translation>
</message>
<message>
<source>LTV (discrete, Tustin)</source>
<translation>LTV（離散時間・Tustin）</translation>
</message>
<message>
<source>Copy</source>
<translation>コピー</translation>
</message>
<message>
<source>The numbers at this time, as MATLAB reads them</source>
<translation>この時刻の数値を MATLAB の書式でコピーします</translation>
</message>
<message>
<source>Eigenvalues of A(t)</source>
<translation>A(t) の固有値</translation>
</message>
<message>
<source>In the shaded half, a small offset would grow if A held still.</source>
<translation>固有値が右半平面（網掛け）にあるとき、A がそのまま一定なら、小さなずれは増大します。</translation>
</message>
<message>
<source>Eigenvalues of A − BK</source>
<translation>A − BK の固有値</translation>
</message>
<message>
<source>Offset in</source>
<translation>ずれの対象</translation>
</message>
<message>
<source>Add the other causes</source>
<translation>ほかの原因も加える</translation>
</message>
<message>
<source>This motion is linear already, so the LTV model has only the solver's error.</source>
<translation>この運動はもともと線形なので、LTV モデルの誤差はソルバーの誤差だけです。</translation>
</message>
<message>
<source>A curve levels off where another cause is larger: the offset, or too few snapshots.</source>
<translation>ほかの原因（ずれやスナップショットの不足）のほうが大きいところでは、曲線は横ばいになります。</translation>
</message>
<message>
<source>Each plot shows one source of error. Add the others to see the floor that they set.</source>
<translation>各グラフは誤差の原因を1つだけ示します。ほかの原因を加えると、それによる下限が見えます。</translation>
</message>
<message>
<source>slope {n}</source>
<translation>傾き {n}</translation>
</message>
<message>
<source>Error against offset</source>
<translation>ずれと誤差</translation>
</message>
<message>
<source>Error against snapshots</source>
<translation>スナップショット数と誤差</translation>
</message>
<message>
<source>Error against sample time</source>
<translation>サンプル周期と誤差</translation>
</message>
<message>
<source>Why they differ</source>
<translation>差の原因</translation>
</message>
<message>
<source>Matrices</source>
<translation>行列</translation>
</message>
<message>
<source>Errors</source>
<translation>誤差</translation>
</message>
<message>
<source>Save .mat…</source>
<translation>.mat を保存…</translation>
</message>
<message>
<source>The linear models, for MATLAB, Octave or Python</source>
<translation>線形モデルを MATLAB、Octave、Python 用に保存します</translation>
</message>
<message>
<source>closed loop: drag to set {gain}</source>
<translation>閉ループの極: ドラッグで {gain} を設定</translation>
</message>
<message>
<source>closed loop</source>
<translation>閉ループの極</translation>
</message>
<message>
<source>pole</source>
<translation>極</translation>
</message>
<message>
<source>zero</source>
<translation>零点</translation>
</message>
<message>
<source>{count} further out</source>
<translation>さらに外側に {count} 個</translation>
</message>
<message>
<source>z-plane: stable inside the circle</source>
<translation>z 平面: 円の内側が安定</translation>
</message>
<message>
<source>margins</source>
<translation>安定余裕</translation>
</message>
<message>
<source>unstable poles of L: {count}</source>
<translation>L の不安定極: {count} 個</translation>
</message>
<message>
<source>Cut at {name}</source>
<translation>{name} で切る（一巡伝達関数）</translation>
</message>
<message>
<source>Loop</source>
<translation>ループ</translation>
</message>
<message>
<source>Root locus</source>
<translation>根軌跡</translation>
</message>
<message>
<source>Bode</source>
<translation>ボード線図</translation>
</message>
<message>
<source>Nyquist</source>
<translation>ナイキスト</translation>
</message>
<message>
<source>Gain</source>
<translation>ゲイン</translation>
</message>
<message>
<source>Where the loop is cut</source>
<translation>ループを切る場所</translation>
</message>
<message>
<source>Input</source>
<translation>入力</translation>
</message>
<message>
<source>Output</source>
<translation>出力</translation>
</message>
<message>
<source>Phase angle</source>
<translation>位相</translation>
</message>
<message>
<source>Step response</source>
<translation>ステップ応答</translation>
</message>
<message>
<source>Is it stable?</source>
<translation>安定でしょうか？</translation>
</message>
<message>
<source>Click a mode to play it.</source>
<translation>モードをクリックすると再生します。</translation>
</message>
<message>
<source>Nothing swings about it.</source>
<translation>このまわりで振動するものはありません。</translation>
</message>
<message>
<source>falls</source>
<translation>倒れる</translation>
</message>
<message>
<source>Path</source>
<translation>目標軌道</translation>
</message>
<message>
<source>Reach</source>
<translation>到達範囲</translation>
</message>
<message>
<source>Way points</source>
<translation>経由点</translation>
</message>
<message>
<source>Line</source>
<translation>直線</translation>
</message>
<message>
<source>Circle</source>
<translation>円</translation>
</message>
<message>
<source>Figure eight</source>
<translation>8 の字</translation>
</message>
<message>
<source>The model's own</source>
<translation>モデルの目標軌道</translation>
</message>
<message>
<source>Your own</source>
<translation>カスタム</translation>
</message>
<message>
<source>Elbow</source>
<translation>ひじ</translation>
</message>
<message>
<source>Load CSV…</source>
<translation>CSV を開く…</translation>
</message>
<message>
<source>A table with the columns x, y and maybe t</source>
<translation>x と y の列をもつ表です（t の列は省略可）</translation>
</message>
<message>
<source>Add</source>
<translation>追加</translation>
</message>
<message>
<source>Load a path</source>
<translation>目標軌道を読み込む</translation>
</message>
<message>
<source>Bent right, {angle} &lt; 0</source>
<translation>右曲げ（{angle} &lt; 0）</translation>
</message>
<message>
<source>Bent left, {angle} &gt; 0</source>
<translation>左曲げ（{angle} &gt; 0）</translation>
</message>
<message>
<source>Drag the way points on the stage. Double-click there to add one, or on one to remove it.</source>
<translation>経由点はステージ上でドラッグできます。ステージをダブルクリックすると追加、経由点をダブルクリックすると削除します。</translation>
</message>
<message>
<source>These way points are too many to drag.</source>
<translation>経由点が多すぎるため、ドラッグできません。</translation>
</message>
<message>
<source>tip to base</source>
<translation>根元から先端まで</translation>
</message>
<message>
<source>limits</source>
<translation>限界</translation>
</message>
<message>
<source>orbit {number}</source>
<translation>軌道 {number}</translation>
</message>
<message>
<source>stable cycle, period {period}</source>
<translation>安定な周期軌道、周期 {period}</translation>
</message>
<message>
<source>marginal cycle, period {period}</source>
<translation>中立な周期軌道、周期 {period}</translation>
</message>
<message>
<source>unstable cycle, period {period}</source>
<translation>不安定な周期軌道、周期 {period}</translation>
</message>
<message>
<source>cycle</source>
<translation>周期軌道</translation>
</message>
<message>
<source>{value}, off the plot</source>
<translation>{value}（図の外）</translation>
</message>
<message>
<source>energy</source>
<translation>エネルギー</translation>
</message>
<message>
<source>Depth</source>
<translation>奥行き</translation>
</message>
<message>
<source>Potential</source>
<translation>ポテンシャル</translation>
</message>
<message>
<source>Events only</source>
<translation>イベントのみ</translation>
</message>
<message>
<source>Separatrices</source>
<translation>セパラトリクス</translation>
</message>
<message>
<source>Nullclines</source>
<translation>ヌルクライン</translation>
</message>
<message>
<source>More orbits</source>
<translation>軌道を追加</translation>
</message>
<message>
<source>LTV ellipse</source>
<translation>LTV の楕円</translation>
</message>
<message>
<source>Three axes</source>
<translation>3 次元</translation>
</message>
<message>
<source>Clear</source>
<translation>消去</translation>
</message>
<message>
<source>Remove the added orbits</source>
<translation>追加した軌道を消します</translation>
</message>
<message>
<source>Phase plot</source>
<translation>相平面図</translation>
</message>
<message>
<source>Multipliers</source>
<translation>乗数</translation>
</message>
<message>
<source>against</source>
<translation>対</translation>
</message>
<message>
<source>Same {name}</source>
<translation>{name} を保つ</translation>
</message>
<message>
<source>Some orbits cannot start here.</source>
<translation>ここから始められない軌道があります。</translation>
</message>
<message>
<source>Share of the runs</source>
<translation>実行の割合</translation>
</message>
<message>
<source>This motion has no energy in this well.</source>
<translation>この運動には、この井戸でのエネルギーがありません。</translation>
</message>
<message>
<source>Drag to turn.</source>
<translation>ドラッグで回転します。</translation>
</message>
<message>
<source>Drag to set the start.</source>
<translation>ドラッグで初期値を設定できます。</translation>
</message>
<message>
<source>Click to add an orbit, or on its square to remove it.</source>
<translation>クリックで軌道を追加します。四角をクリックすると消えます。</translation>
</message>
<message>
<source>The arrows leave the noise out.</source>
<translation>矢印にはノイズを含めていません。</translation>
</message>
<message>
<source>The arrows hold at the start time.</source>
<translation>矢印は初期時刻でのものです。</translation>
</message>
<message>
<source>{count} starts that differ in {names}.</source>
<translation>{names} の異なる {count} 個の初期値です。</translation>
</message>
<message>
<source>{count} runs from one start, each with noise of its own.</source>
<translation>同じ初期値から、それぞれ別のノイズで {count} 回実行しました。</translation>
</message>
<message>
<source>{count} of them fail, or are not allowed.</source>
<translation>そのうち {count} 個は、失敗するか、許されない値です。</translation>
</message>
<message>
<source>The cloud is followed to t = {t:.3g}.</source>
<translation>雲は t = {t:.3g} まで追跡します。</translation>
</message>
<message>
<source>Eigenvalues</source>
<translation>固有値</translation>
</message>
<message>
<source>Kind</source>
<translation>種類</translation>
</message>
<message>
<source>without it</source>
<translation>なしの場合</translation>
</message>
<message>
<source>observer</source>
<translation>オブザーバ</translation>
</message>
<message>
<source>dominant pole</source>
<translation>代表極</translation>
</message>
<message>
<source>hidden</source>
<translation>隠れた極</translation>
</message>
<message>
<source>shaded: unstable</source>
<translation>網掛け: 不安定</translation>
</message>
<message>
<source>Linear</source>
<translation>線形化</translation>
</message>
<message>
<source>Time since the step</source>
<translation>ステップからの時間</translation>
</message>
<message>
<source>It never settles.</source>
<translation>整定しません。</translation>
</message>
<message>
<source>linear: {figure}</source>
<translation>線形: {figure}</translation>
</message>
<message>
<source>The closed loop is not stable.</source>
<translation>閉ループは安定ではありません。</translation>
</message>
<message>
<source>no gain margin to read</source>
<translation>ゲイン余裕は読めません</translation>
</message>
<message>
<source>gain margin ×{factor} ({decibels} dB)</source>
<translation>ゲイン余裕 ×{factor} ({decibels} dB)</translation>
</message>
<message>
<source>its stability changes at a gain of ×{factor} ({decibels} dB)</source>
<translation>ゲイン ×{factor}（{decibels} dB）で安定性が変わります</translation>
</message>
<message>
<source>no phase margin to read</source>
<translation>位相余裕は読めません</translation>
</message>
<message>
<source>phase margin {angle}° at ω = {w}</source>
<translation>位相余裕 {angle}° (ω = {w})</translation>
</message>
<message>
<source>All states measured</source>
<translation>全状態を測定</translation>
</message>
<message>
<source>With an observer</source>
<translation>オブザーバを使う</translation>
</message>
<message>
<source>With a Kalman filter</source>
<translation>カルマンフィルタを使う</translation>
</message>
<message>
<source>now</source>
<translation>現在の状態</translation>
</message>
<message>
<source>at the start</source>
<translation>初期状態</translation>
</message>
<message>
<source>at rest</source>
<translation>平衡点</translation>
</message>
<message>
<source>Poles</source>
<translation>極</translation>
</message>
<message>
<source>Step</source>
<translation>ステップ応答</translation>
</message>
<message>
<source>LQR gain</source>
<translation>LQR ゲイン</translation>
</message>
<message>
<source>Where it is linearised</source>
<translation>線形化する点</translation>
</message>
<message>
<source>Back to LQR</source>
<translation>LQR に戻す</translation>
</message>
<message>
<source>Write into the model</source>
<translation>モデルに書き込む</translation>
</message>
<message>
<source>Add this controller to the equations</source>
<translation>この制御器を方程式に加えます</translation>
</message>
<message>
<source>No cut</source>
<translation>切らない</translation>
</message>
<message>
<source>Hidden: {poles}</source>
<translation>隠れた極: {poles}</translation>
</message>
<message>
<source>Poles: {poles}</source>
<translation>極: {poles}</translation>
</message>
<message>
<source>Zeros: {zeros}    Gain at rest: {gain}</source>
<translation>零点: {zeros}    直流ゲイン: {gain}</translation>
</message>
<message>
<source>Drag a square to place its pole.</source>
<translation>四角をドラッグして極を配置します。</translation>
</message>
<message>
<source>A delay gives endless poles or zeros. Only the slower poles are shown.</source>
<translation>遅れがあると極や零点は無限にあります。遅い極だけを示しています。</translation>
</message>
<message>
<source>The loop is closed. For its margins, cut it at {name}.</source>
<translation>閉ループです。安定余裕を見るには {name} で切ってください。</translation>
</message>
<message>
<source>Go on</source>
<translation>続行</translation>
</message>
<message>
<source>marginal</source>
<translation>中立</translation>
</message>
<message>
<source>unstable</source>
<translation>不安定</translation>
</message>
<message>
<source>Values of the runs</source>
<translation>各計算の値</translation>
</message>
<message>
<source>Diagram</source>
<translation>分岐図</translation>
</message>
<message>
<source>fold</source>
<translation>折り返し</translation>
</message>
<message>
<source>branch point</source>
<translation>分岐点</translation>
</message>
<message>
<source>Hopf</source>
<translation>ホップ</translation>
</message>
<message>
<source>flip at</source>
<translation>周期倍分岐</translation>
</message>
<message>
<source>torus at</source>
<translation>トーラス分岐</translation>
</message>
<message>
<source>{done} of {count} runs, the second half of each.</source>
<translation>{count} 回中 {done} 回、各回の後半の値です。</translation>
</message>
<message>
<source>{done} of {count} runs, from t = {t:.6g} on.</source>
<translation>{count} 回中 {done} 回、t = {t:.6g} 以降の値です。</translation>
</message>
<message>
<source>Measure</source>
<translation>測定量</translation>
</message>
<message>
<source>No result for {count} of them, such as {value}:</source>
<translation>そのうち {count} 回は結果がありません。たとえば {value} では:</translation>
</message>
<message>
<source>Solve</source>
<translation>解く</translation>
</message>
<message>
<source>Find the value that meets the target</source>
<translation>目標値に合う値を求めます</translation>
</message>
<message>
<source>Fan of runs</source>
<translation>計算結果の重ね描き</translation>
</message>
<message>
<source>Outcome</source>
<translation>結果</translation>
</message>
<message>
<source>Show</source>
<translation>表示</translation>
</message>
<message>
<source>target</source>
<translation>目標値</translation>
</message>
<message>
<source>{done} of {count} runs.</source>
<translation>{count} 回中 {done} 回を計算しました。</translation>
</message>
<message>
<source>The fan shows {count}.</source>
<translation>扇には {count} 本を表示します。</translation>
</message>
<message>
<source>{value} meets the target, after {shots} more shots.</source>
<translation>{value} で目標値に合います（追加の試射 {shots} 回）。</translation>
</message>
<message>
<source>Solve goes on to the next of {count} solutions.</source>
<translation>「解く」を押すと、{count} 個の解のうち次の解に進みます。</translation>
</message>
<message>
<source>The outcome jumps past the target, and does not meet it.</source>
<translation>結果は目標値を飛び越えており、一致する値はありません。</translation>
</message>
<message>
<source>From {first} to {last}, no two runs lie on opposite sides of the target.</source>
<translation>{first} から {last} の間に、目標値をはさむ 2 つの結果はありません。</translation>
</message>
<message>
<source>Map</source>
<translation>マップ</translation>
</message>
<message>
<source>Click to play one.</source>
<translation>クリックすると再生します。</translation>
</message>
<message>
<source>No result for {count}:</source>
<translation>{count} 回は結果がありません:</translation>
</message>
<message>
<source>Close</source>
<translation>閉じる</translation>
</message>
<message>
<source>Folder</source>
<translation>フォルダー</translation>
</message>
<message>
<source>{name} exists already.</source>
<translation>{name} はすでにあります。</translation>
</message>
<message>
<source>Save as…</source>
<translation>名前を付けて保存…</translation>
</message>
<message>
<source>Overwrite</source>
<translation>上書き</translation>
</message>
<message>
<source>Samples, as CSV…</source>
<translation>時系列データ（CSV）…</translation>
</message>
<message>
<source>Events, as CSV…</source>
<translation>イベント（CSV）…</translation>
</message>
<message>
<source>Run, for MATLAB…</source>
<translation>計算結果（MATLAB 用）…</translation>
</message>
<message>
<source>Script, for Python…</source>
<translation>Python のスクリプト…</translation>
</message>
<message>
<source>Script, for MATLAB…</source>
<translation>MATLAB のスクリプト…</translation>
</message>
<message>
<source>Discrete model and its gains, in C…</source>
<translation>離散モデルとゲイン（C 言語）…</translation>
</message>
<message>
<source>{name} alone, as a GIF…</source>
<translation>{name}のみ（GIF）…</translation>
</message>
<message>
<source>Whole step, as a GIF…</source>
<translation>場面全体（GIF）…</translation>
</message>
<message>
<source>{name}, as a picture…</source>
<translation>{name}（画像）…</translation>
</message>
<message>
<source>Animation</source>
<translation>アニメーション</translation>
</message>
<message>
<source>Numbers</source>
<translation>数値データ</translation>
</message>
<message>
<source>Script</source>
<translation>スクリプト</translation>
</message>
<message>
<source>Live page for students…</source>
<translation>学生用の動くページ…</translation>
</message>
<message>
<source>Worksheet, without the answers…</source>
<translation>ワークシート（答えなし）…</translation>
</message>
<message>
<source>Trying the script…</source>
<translation>スクリプトを試しています…</translation>
</message>
<message>
<source>Models</source>
<translation>モデル</translation>
</message>
<message>
<source>Western European (Windows-1252)</source>
<translation>西ヨーロッパ言語 (Windows-1252)</translation>
</message>
<message>
<source>Central European (Windows-1250)</source>
<translation>中央ヨーロッパ言語 (Windows-1250)</translation>
</message>
<message>
<source>Cyrillic (Windows-1251)</source>
<translation>キリル文字 (Windows-1251)</translation>
</message>
<message>
<source>Greek (Windows-1253)</source>
<translation>ギリシャ語 (Windows-1253)</translation>
</message>
<message>
<source>Turkish (Windows-1254)</source>
<translation>トルコ語 (Windows-1254)</translation>
</message>
<message>
<source>Western European (Mac OS Roman)</source>
<translation>西ヨーロッパ言語 (Mac OS Roman)</translation>
</message>
<message>
<source>Japanese (Shift-JIS)</source>
<translation>日本語 (Shift-JIS)</translation>
</message>
<message>
<source>Japanese (EUC-JP)</source>
<translation>日本語 (EUC-JP)</translation>
</message>
<message>
<source>Simplified Chinese (GB 18030)</source>
<translation>簡体字中国語 (GB 18030)</translation>
</message>
<message>
<source>Traditional Chinese (Big5)</source>
<translation>繁体字中国語 (Big5)</translation>
</message>
<message>
<source>Korean (Windows-949)</source>
<translation>韓国語 (Windows-949)</translation>
</message>
<message>
<source>{name} was read as {guess}, which is a guess. Any wrong letters would stay wrong for good.</source>
<translation>{name} は文字コードを {guess} と推定して読み込みました。文字化けがあると、保存後は元に戻せません。</translation>
</message>
<message>
<source>{name} has been changed elsewhere since you opened or saved it.</source>
<translation>{name} は、開いた後または保存した後に、ほかの場所で変更されています。</translation>
</message>
<message>
<source>No copy of your unsaved work could be kept against a crash. odegui keeps trying; save it soon.</source>
<translation>異常終了に備えた未保存の作業のコピーを作れませんでした。再試行は続けますが、早めに保存してください。</translation>
</message>
<message>
<source>Choose the encoding…</source>
<translation>文字コードを選ぶ…</translation>
</message>
<message>
<source>Open a model</source>
<translation>モデルを開く</translation>
</message>
<message>
<source>In which encoding was {name} saved?</source>
<translation>{name} の文字コードはどれですか？</translation>
</message>
<message>
<source>Close this version first, to open that one.</source>
<translation>そちらを開くには、先にこのモデルを閉じてください。</translation>
</message>
<message>
<source>Save the model</source>
<translation>モデルを保存</translation>
</message>
<message>
<source>Nothing was saved, and your work is still here.</source>
<translation>保存されていませんが、作業内容はそのまま残っています。</translation>
</message>
<message>
<source>Save the changes to “{title}”?</source>
<translation>「{title}」への変更を保存しますか？</translation>
</message>
<message>
<source>Discard</source>
<translation>破棄</translation>
</message>
<message>
<source>Restore</source>
<translation>復元</translation>
</message>
<message>
<source>odegui did not close properly, and has kept your work on: {titles}.</source>
<translation>odegui は正常に終了しませんでした。次の作業内容が残っています：{titles}。</translation>
</message>
<message>
<source>Drawing each step of the lesson…</source>
<translation>レッスンの各ステップを描いています…</translation>
</message>
<message>
<source>The page could not be made: {reason}</source>
<translation>ページを作成できませんでした: {reason}</translation>
</message>
<message>
<source>{name} worksheet</source>
<translation>{name} ワークシート</translation>
</message>
<message>
<source>Web pages</source>
<translation>ウェブページ</translation>
</message>
<message>
<source>The machine-code engine is not in use, so solving is slower. The reason is: {reason}</source>
<translation>機械語エンジンを使っていないため、計算が遅くなります。理由: {reason}</translation>
</message>
<message>
<source>Equations are compiled to machine code.</source>
<translation>方程式は機械語にコンパイルして計算します。</translation>
</message>
<message>
<source>A dynamics lab for classrooms. Free to use, copy and change, under the MIT licence.</source>
<translation>授業のための力学実験室です。MIT ライセンスのもとで、自由に使用、複製、改変できます。</translation>
</message>
<message>
<source>Third-party notices</source>
<translation>サードパーティのライセンス</translation>
</message>
<message>
<source>About odegui</source>
<translation>odegui について</translation>
</message>
<message>
<source>No error has been logged.</source>
<translation>エラーは記録されていません。</translation>
</message>
<message>
<source>Log</source>
<translation>ログ</translation>
</message>
<message>
<source>Go to the next control</source>
<translation>次の項目へ移動</translation>
</message>
<message>
<source>Move a slider, the timeline, a graph or the stage</source>
<translation>スライダー、タイムライン、グラフ、ステージを動かす</translation>
</message>
<message>
<source>Drag a handle to set the start. Grab a body at any moment, and flick it to throw it. Click an event's marker to go there. On the stage and in every graph, the wheel zooms, a double click fits, and a right click offers more. Dragging in a graph scrubs; with Shift, or on an axis, it pans.</source>
<translation>ハンドルをドラッグすると初期値が変わります。物体はいつでもつかめ、はじくと投げられます。イベントの印をクリックすると、その時刻に移ります。ステージとグラフでは、ホイールで拡大縮小、ダブルクリックで全体表示、右クリックでその他の操作ができます。グラフ内のドラッグで時刻が動き、Shift を押しながら、または軸の上では表示範囲が動きます。</translation>
</message>
<message>
<source>Keys and mouse</source>
<translation>キーとマウスの操作</translation>
</message>
<message>
<source>Show the log</source>
<translation>ログを表示</translation>
</message>
<message>
<source>odegui met an error of its own, and goes on.</source>
<translation>odegui で内部エラーが発生しましたが、動作を続けます。</translation>
</message>
<message>
<source>Manual</source>
<translation>マニュアル</translation>
</message>
<message>
<source>Back</source>
<translation>戻る</translation>
</message>
<message>
<source>Find a word</source>
<translation>語句を検索</translation>
</message>
<message>
<source>Pages</source>
<translation>ページ一覧</translation>
</message>
<message>
<source>No page has that.</source>
<translation>その語句を含むページはありません。</translation>
</message>
<message>
<source>The manual is in English only.</source>
<translation>マニュアルは英語版のみです。</translation>
</message>
<message>
<source>&amp;File</source>
<translation>ファイル(&amp;F)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>編集(&amp;E)</translation>
</message>
<message>
<source>&amp;View</source>
<translation>表示(&amp;V)</translation>
</message>
<message>
<source>&amp;Lesson</source>
<translation>授業(&amp;L)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>ヘルプ(&amp;H)</translation>
</message>
<message>
<source>&amp;New model</source>
<translation>新規モデル(&amp;N)</translation>
</message>
<message>
<source>&amp;Open…</source>
<translation>開く(&amp;O)…</translation>
</message>
<message>
<source>Open in another e&amp;ncoding…</source>
<translation>別の文字コードで開く(&amp;N)…</translation>
</message>
<message>
<source>Open &amp;recent</source>
<translation>最近使ったファイル(&amp;R)</translation>
</message>
<message>
<source>&amp;Save</source>
<translation>保存(&amp;S)</translation>
</message>
<message>
<source>Save &amp;as…</source>
<translation>名前を付けて保存(&amp;A)…</translation>
</message>
<message>
<source>&amp;Close model</source>
<translation>モデルを閉じる(&amp;C)</translation>
</message>
<message>
<source>Add &amp;measurements…</source>
<translation>測定データを追加(&amp;M)…</translation>
</message>
<message>
<source>&amp;Export</source>
<translation>エクスポート(&amp;E)</translation>
</message>
<message>
<source>&amp;Quit</source>
<translation>終了(&amp;Q)</translation>
</message>
<message>
<source>&amp;Undo</source>
<translation>元に戻す(&amp;U)</translation>
</message>
<message>
<source>&amp;Redo</source>
<translation>やり直し(&amp;R)</translation>
</message>
<message>
<source>Paste a &amp;table</source>
<translation>表を貼り付け(&amp;T)</translation>
</message>
<message>
<source>&amp;Pin this run</source>
<translation>この計算結果をピン留め(&amp;P)</translation>
</message>
<message>
<source>Remove &amp;all pins</source>
<translation>ピン留めをすべて解除(&amp;A)</translation>
</message>
<message>
<source>&amp;Label, unit and range…</source>
<translation>名前、単位、範囲(&amp;L)…</translation>
</message>
<message>
<source>Open or close the &amp;editor</source>
<translation>エディターの表示切り替え(&amp;E)</translation>
</message>
<message>
<source>Next &amp;model</source>
<translation>次のモデル(&amp;M)</translation>
</message>
<message>
<source>Previous model</source>
<translation>前のモデル</translation>
</message>
<message>
<source>Next &amp;view</source>
<translation>次のビュー(&amp;V)</translation>
</message>
<message>
<source>Previous view</source>
<translation>前のビュー</translation>
</message>
<message>
<source>Next &amp;scene</source>
<translation>次のシーン(&amp;S)</translation>
</message>
<message>
<source>Show or hide the models</source>
<translation>モデルの一覧を表示または非表示</translation>
</message>
<message>
<source>Show or hide the form</source>
<translation>設定欄を表示または非表示</translation>
</message>
<message>
<source>&amp;Larger text</source>
<translation>文字を拡大(&amp;L)</translation>
</message>
<message>
<source>Smaller &amp;text</source>
<translation>文字を縮小(&amp;T)</translation>
</message>
<message>
<source>&amp;Usual text size</source>
<translation>標準の文字サイズ(&amp;U)</translation>
</message>
<message>
<source>&amp;Dark theme</source>
<translation>ダークテーマ(&amp;D)</translation>
</message>
<message>
<source>As the system</source>
<translation>システムに合わせる</translation>
</message>
<message>
<source>&amp;Present</source>
<translation>プレゼンを開始(&amp;P)</translation>
</message>
<message>
<source>&amp;Leave the presentation, or the filled window</source>
<translation>プレゼンや拡大表示を終了(&amp;L)</translation>
</message>
<message>
<source>P&amp;redict: hide the future</source>
<translation>予想：この先を隠す(&amp;R)</translation>
</message>
<message>
<source>Sliders act from n&amp;ow on, or from the start</source>
<translation>スライダーを今から効かせる／最初から効かせる(&amp;O)</translation>
</message>
<message>
<source>&amp;Next step</source>
<translation>次の場面(&amp;N)</translation>
</message>
<message>
<source>&amp;Edit the steps…</source>
<translation>場面を編集(&amp;E)…</translation>
</message>
<message>
<source>&amp;Manual</source>
<translation>マニュアル(&amp;M)</translation>
</message>
<message>
<source>&amp;Keys and mouse</source>
<translation>キーとマウスの操作(&amp;K)</translation>
</message>
<message>
<source>Show the &amp;log</source>
<translation>ログを表示(&amp;L)</translation>
</message>
<message>
<source>&amp;About odegui</source>
<translation>odegui について(&amp;A)</translation>
</message>
<message>
<source>Pin</source>
<translation>ピン留め</translation>
</message>
<message>
<source>Keep this run as a ghost. Past eight, remove one first   ( P )</source>
<translation>この計算結果を薄く表示して残します。8 個を超えるときは、先に 1 つ解除してください   ( P )</translation>
</message>
<message>
<source>Edit a copy</source>
<translation>コピーを編集</translation>
</message>
<message>
<source>Edit</source>
<translation>編集</translation>
</message>
<message>
<source>Present</source>
<translation>プレゼン</translation>
</message>
<message>
<source>Full screen, in large type   ( F5 )</source>
<translation>大きな文字で全画面表示します   ( F5 )</translation>
</message>
<message>
<source>Hide the future, let the class guess, then play   ( H )</source>
<translation>この先の運動を隠し、生徒に予想させてから再生します   ( H )</translation>
</message>
<message>
<source>What will happen? Press Play to see.</source>
<translation>どうなるでしょうか？再生して確かめましょう。</translation>
</message>
<message>
<source>Add measurements</source>
<translation>測定データを追加</translation>
</message>
<message>
<source>Choose the graph and the sliders</source>
<translation>グラフとスライダーを選ぶ</translation>
</message>
<message>
<source>Leave the presentation</source>
<translation>プレゼンを終了</translation>
</message>
<message>
<source>Sliders</source>
<translation>スライダー</translation>
</message>
<message>
<source>Steps for the students</source>
<translation>学生に配るステップ</translation>
</message>
<message>
<source>Opening: what is on show now</source>
<translation>最初の画面: いま表示している内容</translation>
</message>
<message>
<source>In a live step, students move the sliders and handles, and the page solves the motion again. A recording only plays. A slider in notches has a few fixed positions.</source>
<translation>「動かせます」のステップでは、学生がスライダーやハンドルを動かすと、ページが動きを計算し直します。録画は再生のみです。段階式のスライダーは、いくつかの決まった位置だけを選べます。</translation>
</message>
<message>
<source>Export…</source>
<translation>書き出す…</translation>
</message>
<message>
<source>Tick the steps that go in.</source>
<translation>入れるステップにチェックを付けてください。</translation>
</message>
<message>
<source>More ▾</source>
<translation>その他 ▾</translation>
</message>
<message>
<source>The equations have a mistake, so this is their last good version.</source>
<translation>方程式に誤りがあるため、最後に正しかった版を表示しています。</translation>
</message>
<message>
<source>estimate</source>
<translation>推定値</translation>
</message>
<message>
<source>by hand</source>
<translation>手で操作</translation>
</message>
<message>
<source>{values} at t = {t:.3g}</source>
<translation>t = {t:.3g} で {values}</translation>
</message>
<message>
<source>weight on {name} {size:g}</source>
<translation>{name} の重み {size:g}</translation>
</message>
<message>
<source>weight on effort {size:g}</source>
<translation>入力の重み {size:g}</translation>
</message>
<message>
<source>earlier equations</source>
<translation>以前の方程式</translation>
</message>
<message>
<source>{name} on</source>
<translation>{name}オン</translation>
</message>
<message>
<source>{name} off</source>
<translation>{name}オフ</translation>
</message>
<message>
<source>assumes {name} = {value}</source>
<translation>{name} = {value} と想定</translation>
</message>
<message>
<source>push at {t:.3g}</source>
<translation>{t:.3g} で押す</translation>
</message>
<message>
<source>{name} rising</source>
<translation>{name}：増加時</translation>
</message>
<message>
<source>{name} falling</source>
<translation>{name}：減少時</translation>
</message>
<message>
<source>{name} either way</source>
<translation>{name}：両方向</translation>
</message>
<message>
<source>stop at {name}</source>
<translation>{name}で停止</translation>
</message>
<message>
<source>no stop at {name}</source>
<translation>{name}で停止しない</translation>
</message>
<message>
<source>way points {points}</source>
<translation>経由点 {points}</translation>
</message>
<message>
<source>own path</source>
<translation>モデルの目標軌道</translation>
</message>
<message>
<source>to t = {t:g}</source>
<translation>t = {t:g} まで</translation>
</message>
<message>
<source>untouched</source>
<translation>手を加えない場合</translation>
</message>
<message>
<source>this run</source>
<translation>現在の計算結果</translation>
</message>
<message>
<source>last attempt</source>
<translation>前回の挑戦</translation>
</message>
<message>
<source>measured</source>
<translation>測定値</translation>
</message>
</context>
</TS>
