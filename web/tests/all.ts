import "./open";
import "./play";
import "./make";
import "./sharing";
import "./phone";
