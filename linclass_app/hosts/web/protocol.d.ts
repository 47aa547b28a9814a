// Generated from the engine's types by `python -m tools.protocol`. Do not edit.
export type Add = {
  op: "add";
  at: ((number)[])[];
  label: number;
  role?: Role;
};
export type AddClass = {
  op: "class";
  label: number;
};
export type AddOutliers = {
  op: "outliers";
  x: number;
  y?: number;
  label: number;
};
export type AddTestSet = {
  op: "add-test-set";
  points: Points;
};
export type AskCapture = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "capture";
  replacing?: string;
};
export type AskChartTable = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "chart-table";
  block: number;
};
export type AskCheck = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "check";
  edit: Record<string, any>;
};
export type AskCodeVersion = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "code-version";
};
export type AskCourse = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "course";
  lesson?: string;
};
export type AskEmbed = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "embed";
  address: string;
  panel?: boolean;
};
export type AskFigure = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "figure";
};
export type AskFile = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "file";
  name: "scene.json" | "points.csv" | "fit.py" | "panel.csv" | "experiment.csv" | "experiment.py" | "course.toml";
};
export type AskFileAsAnswer = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "file-as-answer";
};
export type AskHandIn = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "hand-in";
  index: number;
  address: string;
};
export type AskHandInData = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "hand-in-data";
  name: string;
  time: number;
  stamps?: Record<string, [string, number]>;
};
export type AskHostedCourse = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "hosted-course";
};
export type AskLink = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "link";
  address: string;
};
export type AskMark = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "mark";
  files: (SentFile)[];
};
export type AskMarks = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "marks";
  marked: (Marked)[];
  form?: "csv" | "xlsx";
};
export type AskOutline = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "outline";
};
export type AskOverview = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "overview";
};
export type AskPicture = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "picture";
  aspect?: number;
  live?: boolean;
  panel?: boolean;
};
export type AskQr = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "qr";
  address: string;
};
export type AskReadout = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "readout";
  at: (number)[];
  board?: number;
};
export type AskResults = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "results";
  marked: (Marked)[];
};
export type AskReview = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "review";
};
export type AskRun = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "run";
  source: string;
  lesson: string;
};
export type AskStep = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "step";
  weights: ((number)[])[];
  aspect?: number;
};
export type AskTable = {
  session: string;
  first?: number;
  entries?: (Entry)[];
  proposal?: Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | null;
  ask: "table";
  name?: string;
  example?: "iris" | "penguins" | null;
  text?: string | null;
  data?: string | null;
  digest?: string;
  choices?: TableChoices;
};
export type Axis = {
  log?: boolean;
  ticks?: (number)[] | null;
  labels?: (string)[];
  title: string;
  range: (number)[];
};
export type AxisSource = {
  columns?: (SourceColumn)[];
  log?: boolean;
  centre?: (number)[];
  direction?: (number)[];
  shift?: number;
  scale?: number;
  is_known?: boolean;
};
export type Bar = {
  html: string;
  count: number;
  share: number;
  isRight: boolean;
};
export type Basis = {
  kind?: "none" | "terms" | "polynomial" | "gaussian";
  terms?: ("x1" | "x2" | "x1^2" | "x1*x2" | "x2^2")[];
  degree?: number;
  centres?: ((number)[])[];
  width?: number;
};
export type Bayesian = {
  drawn_lines?: boolean;
  mode_contours?: boolean;
};
export type Board = {
  shading?: boolean;
  mistakes?: boolean;
  whole_numbers?: boolean;
  side_by_side?: boolean;
  true_boundary?: boolean;
  panel_leads?: boolean;
  held_out_percent?: number;
  probe?: (number)[] | null;
  second_probe?: (number)[] | null;
};
export type Captured = {
  key: string;
  fields: Record<string, any>;
  setUp: (string)[];
};
export type Card = {
  key: string;
  slug: string;
  heading: string;
  place: string;
  isFirst: boolean;
  isLast: boolean;
  title: string;
  text: string;
  textWithoutFinding: string;
  task: string;
  wordsOnly: boolean;
  lineByLine: boolean;
  controls: (Widget)[];
  answer: Record<"prefix" | "lesson", string>;
  exercises: Record<string, CardExercise>;
  code: Record<"asked" | "starter", string> | null;
  changed: string;
  keptAnswer: string;
  asks: boolean;
  handsIn: boolean;
  otherPoints: boolean;
  clickerSteps: boolean;
  tools: (string)[];
  tabs: (string)[] | null;
  isFirstScreen: boolean;
  isTour: boolean;
  further: Record<"key" | "words", string> | null;
  myPoints: boolean;
};
export type CardChoice = {
  value: string;
  html: string;
  state: "open" | "right" | "wrong" | "";
};
export type CardExercise = {
  asked?: any;
  about?: string;
  text?: string;
  verdict?: string;
  spoken?: string;
  revealed?: boolean;
  choices?: (CardChoice)[];
  toKeep?: string;
};
export type CentreLine = {
  op: "centre-line";
};
export type ChartBlock = {
  name: string;
  kind: "chart";
  traces: (Trace)[];
  x: Axis;
  y: Axis;
  equal: boolean;
  picks: (([number, number, Edit])[])[];
  words?: string;
};
export type ChoosePositive = {
  op: "positive";
  value: number;
};
export type ClassAnswers = {
  summary: string;
  verdict?: string;
  bars?: (Bar)[];
  chart?: ChartBlock;
  entries: (Remark)[];
  isCode?: boolean;
};
export type ClassSource = {
  column: SourceColumn;
  names?: (string)[];
  cut?: number | null;
  positive_is_chosen?: boolean;
};
export type Clear = {
  op: "clear";
};
export type Close = {
  ask: "close";
  session: string;
};
export type CodeAnswer = {
  prefix: string;
  code: Words;
  run: Run;
};
export type CodeBlock = {
  name: string;
  kind: "code";
  lead: string;
  report: CodeReport | null;
};
export type CodeHasRun = {
  op: "ran";
  methods?: (string)[];
};
export type CodeReport = {
  source: string;
  filename: string;
  lesson: string | null;
  leads: boolean;
  error: string;
  line: number | null;
  printed: string;
};
export type ControlsBlock = {
  name: string;
  kind: "controls";
  widgets: (Widget)[];
};
export type CountBumps = {
  op: "bumps";
  value: number;
};
export type Decisions = {
  cut?: number | null;
  false_positive_cost?: number;
  false_negative_cost?: number;
  class_weights?: "none" | "balanced" | "costs";
  reject_below?: number;
  reject_within?: number;
  judged_on?: "training" | "held-out";
};
export type Digits = {
  digit?: number;
  strokes?: (((number)[])[])[];
};
export type Drag = {
  op: "drag";
  handle: string;
  to: (number)[];
};
export type DrawnBoard = {
  layers: (DrawnLayer)[];
};
export type DrawnLayer = {
  name: string;
  traces: (Trace)[] | null;
  final: boolean;
  points: boolean;
};
export type EarlierPicture = {
  heading: string;
  scene: Scene;
  picture: Picture;
};
export type EditTable = {
  rows: (number)[];
  op: "table";
  values: ([number, number, number, Role] | null)[];
  class_names: (string)[];
  axis_names: (string)[];
};
export type EditableCourse = {
  classNames: (string)[];
  lesson: EditableLesson | null;
  problems: (Record<"lesson" | "field" | "words", string>)[];
  review: Review;
  cards: (PresentedCard)[];
  examples: (string)[];
  measures: (string)[];
  checks: (string)[];
  methods: Record<string, string>;
};
export type EditableLesson = {
  id: string;
  key: string;
  page: string;
  offered: Record<string, string>;
  sample: string;
};
export type Embed = {
  code: string;
  note: string;
};
export type Entry = {
  edit: any;
  page?: string;
  on?: string;
  notice?: string;
};
export type Erase = {
  rows: (number)[];
  op: "erase";
};
export type ExerciseResults = {
  kind: string;
  asked: string;
  answers: ClassAnswers;
};
export type Experiment = {
  count?: number;
  distance?: number;
  direction?: number;
  kind?: "too-correct" | "wrong-label" | "label-flips";
  sample_size?: number;
  sample_seed?: number;
  resampled?: boolean;
  vary?: "count" | "distance" | "direction" | "sample_size";
  repeats?: number;
  running?: boolean;
  stopped_after?: number;
};
export type Fisher = {
  angle?: number | null;
};
export type FlipOutliers = {
  op: "flip";
};
export type FollowLink = {
  op: "link";
  scene?: string | null;
  lesson?: string;
};
export type Frame = {
  board: (Trace)[];
  caption: string;
  weights: number[][];
  marks: Record<string, (Trace)[] | string>;
  sizes?: (number)[] | null;
};
export type Generate = {
  op: "generate";
  name?: "shape" | "size" | "noise" | "balance" | "blobs" | "seed";
  value?: any;
};
export type Generative = {
  ellipses?: boolean;
  missing?: "none" | "first" | "second";
  model_samples?: boolean;
};
export type Geometry = {
  pivot?: (number)[] | null;
};
export type HandIn = {
  title: string;
  html: string;
  summary: ((string)[])[];
  wordsOnly: boolean;
  scene: Scene;
  picture: Picture;
  earlier: (EarlierPicture)[];
  link: string | null;
  file: string | null;
};
export type HandInData = {
  element: string;
  name: string;
  fileName: string;
};
export type HtmlBlock = {
  name: string;
  kind: "html";
  html: string;
};
export type ImportPoints = {
  op: "import";
  points: Points;
};
export type Jump = {
  op: "jump";
  to: string;
  afresh?: boolean;
};
export type Lead = {
  op: "method";
  value: string;
};
export type LeastSquares = {
  overshoot?: boolean;
};
export type LessonEntry = {
  key: string;
  title: string;
  words: string;
  isFurther: boolean;
  isAnswered: boolean;
  open: (string)[];
};
export type LessonGroup = {
  title: string;
  lessons: (LessonEntry)[];
  isCourse?: boolean;
};
export type LessonResults = {
  title: string;
  exercises: (ExerciseResults)[];
};
export type Limits = {
  ignored?: string;
  readFirst?: string;
  webPage?: string;
  dataId?: string;
  fileBytes?: number;
  outer?: (number)[];
  inner?: (number)[];
  growth?: number;
  depth?: number;
  tooMuch?: string;
  tooLarge?: string;
  tooDeep?: string;
  unreadable?: string;
  notHandIn?: string;
};
export type Logistic = {
  sharpness?: number;
  threshold?: number;
  race?: boolean;
  race_rate?: number;
};
export type Look = {
  op: "view";
  view?: View | null;
};
export type Mark = {
  rows: (number)[];
  op: "mark";
  role: Role;
};
export type Marked = {
  file: string;
  reason?: string;
  name?: string;
  time?: number;
  flags?: (string)[];
  answered?: (string)[];
  lessons?: Record<string, Record<string, Record<string, any>>>;
};
export type MergeTestSet = {
  op: "merge-test-set";
};
export type Model = {
  method: string;
  options?: Record<string, any>;
};
export type Move = {
  rows: (number)[];
  op: "move";
  to: ((number)[])[];
};
export type Multiclass = {
  strategy?: "argmax" | "rest" | "rest-but-last" | "all-duels" | "vote";
  zero_lines?: boolean;
};
export type NumberQuestion = {
  text?: string;
  explanation?: string;
  answer: number;
  tolerance?: number;
  unit?: string;
};
export type Offer = {
  again?: boolean;
  digest?: string;
  kind?: "table" | "scene" | "course" | "work";
  rows?: (ShownRow)[];
  columns?: (TableColumn)[];
  sheets?: (string)[];
  separators?: Record<string, string>;
  encodings?: Record<string, string>;
  choices?: TableChoices;
  classes?: (TableClass)[];
  splitWords?: (string)[];
  account?: string;
  asTestSet?: string;
  credit?: string;
  reason?: string;
  edit?: Record<string, any>;
  notice?: string;
  documents?: (Version)[];
};
export type OpenExample = {
  op: "example";
  value: "lecture" | "outliers-lab";
};
export type OpenLesson = {
  op: "lesson";
  value?: string;
};
export type OpenScene = {
  op: "open";
  content: string | Record<string, any>;
  name?: string;
};
export type Opening = {
  page: string;
  root?: string;
  records?: Record<string, string>;
};
export type Outliers = {
  outliers_on?: boolean;
  cluster_size?: number;
  size_by?: "none" | "loss" | "influence";
  focus?: string;
  damage_map?: boolean;
  damage_class?: number;
};
export type Outline = {
  groups: (LessonGroup)[];
  handedIn: (string)[];
  title: string | null;
  answers: string;
};
export type PadBlock = {
  name: string;
  kind: "pad";
  strokes: (((number)[])[])[];
  html: string;
  widgets: (Widget)[];
};
export type Palette = {
  colours: (string)[];
  symbols: (string)[];
};
export type Perceptron = {
  fan?: boolean;
  widest_margin?: boolean;
};
export type Picture = {
  aspect: number;
  boards: (DrawnBoard)[];
  tabs: (Tab)[];
  panel: string;
  blocks: (HtmlBlock | ChartBlock | SpaceBlock | ControlsBlock | PadBlock | CodeBlock)[] | null;
  panelFollows: boolean;
  panelWaits: boolean;
  playback: Playback | null;
  playbackId: string | null;
  notes: (string)[] | null;
  output: string | null;
  summary: string;
  spoken: Spoken | null;
  progress: number | null;
  exerciseStatus?: string | null;
  fromStart?: boolean;
  untouched?: boolean;
};
export type PlaceProbe = {
  op: "probe";
  handle?: "probe" | "second_probe";
  axis: 0 | 1;
  value: number;
};
export type Playback = {
  frames: (Frame)[];
  thinned: boolean;
};
export type Points = {
  x: any;
  y: any;
  labels: any;
  roles: any;
  origins: any;
  file_rows: any;
  class_names: (string)[];
  axis_names: (string)[];
  recipe?: Recipe | null;
  first_is_positive?: boolean;
  axis_sources?: (AxisSource)[];
  class_source?: ClassSource | null;
  has_one_feature?: boolean;
};
export type Predicting = {
  guess?: ((number)[])[] | null;
  fit_hidden?: boolean;
};
export type PresentedCard = {
  states: (string)[];
  wordsOnly: boolean;
  panelLeads: boolean;
};
export type QrCode = {
  title: string;
  svg: string;
  link: string;
  address: string;
  notes: (string)[];
};
export type Question = {
  text?: string;
  explanation?: string;
  choices: (string)[];
  answer: string;
};
export type Ran = {
  methods: (string)[];
  run: Run;
};
export type Recipe = {
  shape?: string;
  size?: number;
  noise?: number;
  balance?: number;
  blobs?: number;
  seed?: number;
};
export type Relabel = {
  rows: (number)[];
  op: "relabel";
  label: number;
};
export type Remark = {
  name: string;
  text: string;
  note?: string;
};
export type Results = {
  title: string;
  summary: string;
  students: number;
  skipped: (Remark)[];
  flagged: (Remark)[];
  lessons: (LessonResults)[];
  limits: Limits;
};
export type Review = {
  warnings: (string)[];
  macros: (string)[];
  texts: (Record<"place" | "html", string>)[];
};
export type Rivals = {
  op: "rivals";
  value: (string)[];
};
export type Role = 0 | 1 | 2;
export type Run = {
  lesson?: string;
  source: string;
  check?: string | null;
  mistake?: string;
  checks?: ([string, boolean | null, string])[];
};
export type Scene = {
  points: Points;
  models: (Model)[];
  basis?: Basis;
  view?: View;
  settings?: Settings;
  shelved?: (Model)[];
  lead_came_from?: number | null;
  chosen?: (string)[];
};
export type SendHome = {
  op: "send-home";
};
export type SentFile = {
  name: string;
  text: string;
};
export type Set = {
  op: "set";
  name: string;
  value: any;
};
export type SetBasis = {
  op: "basis";
  name: "kind" | "terms" | "degree" | "width";
  value: any;
};
export type SetClimate = {
  op: "climate";
  city: 0 | 1;
  name: "mean" | "spread";
  value: number;
};
export type SetOption = {
  op: "option";
  method: string;
  name: string;
  value: any;
};
export type SetThreshold = {
  op: "threshold";
  value: number;
};
export type Settings = {
  panel?: string;
  switches?: Record<string, any>;
  board?: Board;
  predicting?: Predicting;
  geometry?: Geometry;
  multiclass?: Multiclass;
  least_squares?: LeastSquares;
  fisher?: Fisher;
  perceptron?: Perceptron;
  generative?: Generative;
  logistic?: Logistic;
  decisions?: Decisions;
  bayesian?: Bayesian;
  outliers?: Outliers;
  experiment?: Experiment;
  digits?: Digits;
};
export type ShowAll = {
  op: "show-all";
};
export type ShowAnswer = {
  op: "show-answer";
};
export type ShowCheckedScene = {
  op: "check-scene";
  value: string;
};
export type ShownRow = {
  number: number;
  cells: (string)[];
  use: string;
};
export type SourceColumn = {
  name: string;
  position?: number | null;
  levels?: (string)[] | null;
};
export type SpaceBlock = {
  name: string;
  kind: "space";
  traces: (Trace)[];
  x: Axis;
  y: Axis;
  z: Axis;
  words?: string;
};
export type Spoken = {
  layout: string;
  boundaries: string;
  outcome: string;
  turns: string;
  misclassified: (number)[];
};
export type Standardise = {
  op: "standardise";
};
export type StopExperiment = {
  op: "stop";
};
export type Style = {
  color?: string;
  width?: number;
  dash?: (number)[];
  size?: any;
  symbol?: string;
  line?: Style;
};
export type Sync = {
  ask: "sync";
  session: string;
  open?: Opening | null;
  documents?: Record<string, any>;
  more?: boolean;
  first?: number;
  entries?: (any)[];
  has?: string;
  aspect?: number;
};
export type Tab = {
  name: string;
  title: string;
};
export type TableChoices = {
  header?: number | null;
  sheet?: string | null;
  separator?: "\t" | ";" | "|" | "," | " " | null;
  encoding?: string | null;
  decimal?: "." | "," | null;
  na_is_a_name?: boolean | null;
  across?: string | null;
  up?: string | null;
  label?: string | null;
  is_cut?: boolean | null;
  cut_at?: number | null;
  projected?: (string)[] | null;
  classes?: (string)[] | null;
  positive?: string | null;
  log_across?: boolean | null;
  log_up?: boolean | null;
  split?: string | null;
  split_at?: number | string | null;
  test_set?: boolean;
};
export type TableClass = {
  name: string;
  count: number;
  kept: boolean;
};
export type TableColumn = {
  name: string;
  position: number;
  numeric: boolean;
  axis: boolean;
  measured: boolean;
  splits: boolean;
};
export type Trace = {
  legend?: string;
  series?: string;
  hatch?: number;
  passing?: boolean;
  handle?: string;
  spoken?: string;
  marks?: (number)[];
  captions?: (string)[];
  apart?: boolean;
  tween?: ((number)[])[];
  mode?: "lines" | "none" | "markers" | "text" | "raster" | "points";
  x?: (number)[];
  y?: (number)[];
  rows?: (number)[];
  sizes?: (number)[] | null;
  line?: Style;
  marker?: Style;
  fill?: string;
  fillcolor?: string;
  text?: (string)[];
  textposition?: string;
  textfont?: Style;
  pixels?: string;
  shape?: (number)[];
  box?: (number)[];
  lookup?: (number)[];
  type?: "surface" | "scatter3d" | "mesh3d";
  z?: (number)[];
  i?: (number)[];
  j?: (number)[];
  k?: (number)[];
  color?: string;
  colorscale?: ([number, string])[];
  cmin?: number;
  cmax?: number;
  showscale?: boolean;
  opacity?: number;
  lighting?: Record<string, number>;
  contours?: Record<string, Record<string, boolean>>;
  hoverinfo?: string;
};
export type Travel = {
  op: "undo" | "redo";
};
export type Traverse = {
  op: "back" | "forward";
};
export type Tries_NumberQuestion_float_ = {
  lesson?: string;
  asked?: NumberQuestion | null;
  about?: string;
  first?: number | null;
  last?: number | null;
  typed?: string;
  seen?: boolean;
  revealed?: boolean;
};
export type Tries_Question_str_ = {
  lesson?: string;
  asked?: Question | null;
  about?: string;
  first?: string | null;
  last?: string | null;
  typed?: string;
  seen?: boolean;
  revealed?: boolean;
};
export type TurnKnob = {
  op: "knob";
  name?: "count" | "distance" | "direction" | "kind" | "sample_size" | "sample_seed" | "";
  value?: any;
  seed?: number | null;
};
export type Update = {
  acknowledged: number;
  roots: (string)[];
  records: Record<string, string>;
  written: Record<string, any>;
  touched: boolean;
  draft: string;
  hosted: string;
  page: string;
  pageTitle: string;
  courseOnly: boolean;
  lineage: string;
  scene: Scene;
  chunks: (string)[];
  canUndo: boolean;
  canRedo: boolean;
  notice: string;
  noticeIsNews: boolean;
  tools: (string)[];
  fixedPoints: boolean;
  hasPlayer: boolean;
  controls: (Widget)[];
  lesson: Card;
  macros: (string)[];
  palette: Palette;
  picture: Picture;
};
export type Upgrade = {
  ask: "upgrade";
  root: string;
  records: Record<string, string>;
  edits: (Record<string, any>)[];
};
export type UseDraft = {
  op: "use-draft";
  value: string;
};
export type UseMyPoints = {
  op: "use-mine";
};
export type Version = {
  key: string;
  run: string;
  time: number;
  value?: any;
};
export type View = {
  x?: (number)[];
  y?: (number)[];
  equal_scale?: boolean;
};
export type Visit = {
  op: "visit";
  to: string;
  by_address?: boolean;
};
export type Walk = {
  op: "walk";
  by: -1 | 1;
  reveals?: boolean;
};
export type Widget = {
  kind: string;
  id: string;
  label: string;
  help?: string;
  quiet?: boolean;
  value?: any;
  edit?: Edit;
  options?: ([any, string])[];
  most?: number;
  prompt?: string;
  members?: (Widget)[];
};
export type Words = {
  lesson?: string;
  asked?: string | null;
  text?: string;
};
export type Edit = Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | AddOutliers | FlipOutliers | EditTable | Drag | Set | MergeTestSet | ChoosePositive | Lead | Rivals | SetOption | SetBasis | CountBumps | Standardise | CentreLine | PlaceProbe | SetClimate | SetThreshold | TurnKnob | StopExperiment | Travel | Visit | FollowLink | Traverse | OpenScene | ImportPoints | AddTestSet | Generate | UseMyPoints | SendHome | OpenLesson | Jump | Walk | ShowAll | ShowAnswer | CodeHasRun | ShowCheckedScene | UseDraft | OpenExample;
export type Message = Sync | Close | Upgrade | AskPicture | AskReadout | AskLink | AskFile | AskCheck | AskStep | AskOutline | AskOverview | AskQr | AskEmbed | AskChartTable | AskCourse | AskReview | AskHostedCourse | AskCapture | AskHandIn | AskHandInData | AskFileAsAnswer | AskTable | AskMark | AskResults | AskMarks | AskFigure | AskCodeVersion | AskRun;
export type Block = HtmlBlock | ChartBlock | SpaceBlock | ControlsBlock | PadBlock | CodeBlock;
export type StoredTries = Tries_Question_str_ | Tries_NumberQuestion_float_;
export type StoredWords = Words;
export type Replies = {
  "picture": Record<"picture", Picture>;
  "readout": Record<"readout", string>;
  "link": Record<"link", string | null>;
  "file": Record<"text", string>;
  "check": Record<string, any>;
  "step": Record<"blocks", (HtmlBlock | ChartBlock | SpaceBlock | ControlsBlock | PadBlock | CodeBlock)[] | null>;
  "outline": Outline;
  "overview": Record<"pages", (Record<"page" | "title" | "line" | "book" | "svg", string>)[]>;
  "qr": QrCode;
  "embed": Embed;
  "chart-table": Record<"html", string>;
  "course": EditableCourse;
  "review": Review;
  "hosted-course": Record<"documents", Record<string, any>>;
  "capture": Captured;
  "hand-in": HandIn;
  "hand-in-data": HandInData;
  "file-as-answer": CodeAnswer;
  "table": Offer;
  "mark": Record<"marked", (Marked)[]>;
  "results": Results;
  "marks": Record<"text", string>;
  "figure": Record<"text", string>;
  "code-version": Record<"version", string>;
  "run": Ran;
};
export const KEEPS_ROWS: ReadonlySet<string>;
